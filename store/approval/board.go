package approval

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"permtui/model/denial"
	"permtui/store/history"
)

// Board joins the denials in the transcripts with the user's decisions. It is safe for concurrent use, and a decision
// never waits for a scan.
type Board struct {
	ledger  ledger
	waiters waiters

	mu                sync.Mutex
	project, everyone view
	// records is the ledger as it was when it had the file information in recorded.
	records  records
	recorded os.FileInfo
}

// view is the denials of one project, or of all.
type view struct {
	reader *history.Reader
	// rows is what Rows last returned, so it is copied before it is changed.
	rows []denial.Row
}

// NewBoard makes the Board of a project. It reads nothing until Rows is called.
func NewBoard(project history.Source) *Board {
	return &Board{
		ledger: ledger{project.ConfigDir}, waiters: waiters{project.ConfigDir},
		project:  view{reader: history.NewReader(project)},
		everyone: view{reader: history.NewReader(history.Source{ConfigDir: project.ConfigDir})},
	}
}

// Rows returns the rows of the project, or of all projects, of every kind and age, the newest first. The first call
// reads the whole history; later ones read what is new, and are cheap enough to poll. While nothing changes they return
// the same slice, which the caller must not change. If only the decisions cannot be read, it returns the rows with the
// error.
func (b *Board) Rows(all bool) ([]denial.Row, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	v := b.view(all)
	changed, err := v.reader.Refresh(context.Background(), nil)
	if err != nil {
		return nil, err
	}
	if changed {
		v.rows = fold(v.reader)
	}
	err = b.readRecords()
	alive, now, shared := b.waiters.alive(), time.Now(), !changed
	for i := range v.rows {
		status := v.status(&v.rows[i], b.records, alive[v.rows[i].Key], now)
		if status == v.rows[i].Status {
			continue
		}
		if shared {
			v.rows, shared = slices.Clone(v.rows), false
		}
		v.rows[i].Status = status
	}
	return v.rows, err
}

func (v *view) status(row *denial.Row, all records, wakeable bool, now time.Time) denial.Status {
	live, runs := v.reader.Live(row.Session)
	status := denial.Status{Running: runs || wakeable, Wakeable: wakeable}
	rec, decided := all[row.Key]
	if !decided {
		return status
	}
	retry := denial.NoResult
	if rec.UsedBy != "" {
		retry = v.reader.Outcome(row.Session, rec.UsedBy)
	}
	return denial.Row{Denial: row.Denial, Status: status}.With(rec, retry, live.Idle(), now).Status
}

// Skipped counts what Rows has had to leave out.
func (b *Board) Skipped(all bool) history.Skipped {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.view(all).reader.Skipped()
}

func (b *Board) view(all bool) *view {
	if all {
		return &b.everyone
	}
	return &b.project
}

func (b *Board) readRecords() error {
	// Two writes in one tick of the file system's clock may look alike, so a fresh file is always read.
	info, err := os.Stat(b.ledger.path())
	if err == nil && b.recorded != nil && info.ModTime().Equal(b.recorded.ModTime()) {
		return nil
	}
	b.recorded = nil
	if b.records, err = b.ledger.read(); err == nil && info != nil && time.Since(info.ModTime()) > 2*time.Second {
		b.recorded = info
	}
	return err
}

// fold makes one row of the denials of each exact call.
func fold(reader *history.Reader) []denial.Row {
	var rows []denial.Row
	at := map[string]int{}
	for _, d := range reader.Denials() {
		key, _ := keyOf(d.Session, d.Call) // The reader gives only inputs that are objects.
		i, seen := at[key]
		if !seen {
			at[key], rows = len(rows), append(rows, denial.Row{Denial: d, Key: key, Repeats: 1, Counts: reader.Counts(d)})
			continue
		}
		row := &rows[i]
		row.Repeats++
		if d.Kind == denial.Classifier && d.Reason != row.Reason && !slices.Contains(row.EarlierReasons, d.Reason) {
			row.EarlierReasons = append(row.EarlierReasons, d.Reason)
		}
	}
	return rows
}
