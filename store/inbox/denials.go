package inbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/history"
)

// mostReviewed bounds the rows that are held against the rules.
const mostReviewed = 200

// Denials is one reading of the denials. The caller must not change it.
type Denials struct {
	// Rows holds those of every kind and age, the newest first.
	Rows []denial.Row
	// Reviews holds, by row key, what each row's own project makes of the newest.
	Reviews map[string]denial.Review
	Skipped history.Skipped
}

// view is the denials of one project, or of all.
type view struct {
	reader *history.Log
	// last is what Denials last returned, so it is copied before it is changed.
	last *Denials
	// reviewedBy holds, by row key, the settings behind each of its reviews.
	reviewedBy map[string]*Project
	rechecks   rechecks
}

// Denials returns those of the project, or of all projects. The first call reads the whole history, and later ones what
// is new. While nothing changes they return the same pointer. If only the decisions cannot be read, the rows come with
// the error.
func (in *Inbox) Denials(ctx context.Context, all bool) (*Denials, error) {
	in.denialsMu.Lock()
	defer in.denialsMu.Unlock()
	v := &in.project
	if all {
		v = &in.everyone
	}
	return in.refresh(ctx, v)
}

func (in *Inbox) refresh(ctx context.Context, v *view) (*Denials, error) {
	changed, err := v.reader.Refresh(ctx, nil)
	if err != nil {
		return cmp.Or(v.last, &Denials{}), err
	}
	next := *cmp.Or(v.last, &Denials{})
	if changed {
		next.Rows = denial.Fold(v.reader.Denials(), func(d denial.Denial) string {
			key, _ := keyOf(d.Session, d.Call) // The reader gives only inputs that are objects.
			return key
		})
		for i := range next.Rows {
			next.Rows[i].Counts = v.reader.Counts(next.Rows[i].Denial)
		}
	}
	decided, err := in.standingRecords(next.Rows)
	err = errors.Join(err, in.noteRepeats(v, next.Rows, decided))
	alive, now, settingsChanged := in.waiters.alive(), time.Now(), in.settingsChanges()
	for i := range next.Rows {
		status := in.status(v, &next.Rows[i], decided, alive, now)
		status.SettingsChanged = settingsChanged(&next.Rows[i], status.Wakeable)
		if status != next.Rows[i].Status {
			if !changed {
				next.Rows, changed = slices.Clone(next.Rows), true
			}
			next.Rows[i].Status = status
		}
	}
	if next.Skipped = v.reader.Skipped(); in.review(v, &next, changed) || v.last == nil || next.Skipped != v.last.Skipped {
		v.last = &next
	}
	return v.last, err
}

// standingRecords reads the user's decisions, and first ends the grants that a rule has come to overrule.
func (in *Inbox) standingRecords(rows []denial.Row) (records, error) {
	all, err := in.ledger.read()
	if err != nil || !all.anyStands(time.Now()) {
		return all, err
	}
	settings := in.home.Peek()
	ended := func(all records, r denial.Row) bool {
		rec := all[r.Key]
		return rec.Stands(time.Now()) && (overruled(rec, settings) || denial.Approval(r.Denial, settings, nil).Binding())
	}
	for _, r := range rows {
		if ended(all, r) {
			err = errors.Join(err, in.Withdraw(r))
			delete(all, r.Key)
		}
	}
	return all, err
}

func (in *Inbox) status(v *view, row *denial.Row, all records, wakeable map[string]bool, now time.Time) denial.Status {
	live, runs := v.reader.Live(row.Session)
	status := denial.Status{
		Where:   in.projects.where(row.Start, cmp.Or(live.Name, row.SessionName)),
		Running: runs || wakeable[row.Key], Wakeable: wakeable[row.Key],
	}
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

// review holds the newest rows against their own projects' rules, and reports whether the reading has changed.
func (in *Inbox) review(v *view, d *Denials, changed bool) bool {
	byStart := map[string]*Project{}
	reviews, by := map[string]denial.Review{}, map[string]*Project{}
	for _, r := range d.Rows[:min(len(d.Rows), mostReviewed)] {
		p, opened := byStart[r.Start]
		if !opened {
			p, _ = in.Project(r.Start) // A folder that is gone has no rules to go by.
			byStart[r.Start] = p
		}
		if p == nil {
			continue
		}
		review := d.Reviews[r.Key]
		if by[r.Key+r.ID] = p; v.reviewedBy[r.Key+r.ID] != p {
			review, changed = denial.ReviewOf(r.Denial, p.Engine), true
		}
		reviews[r.Key] = review
	}
	changed = changed || len(reviews) != len(d.Reviews)
	d.Reviews, v.reviewedBy = reviews, by
	return changed
}

// latest returns a row as the transcripts have it now, which may be after a later denial of its call.
func (in *Inbox) latest(ctx context.Context, row denial.Row) denial.Row {
	own := slices.ContainsFunc(in.source.Roots, func(root string) bool {
		_, below := model.Below(root, row.Start)
		return below
	})
	d, _ := in.Denials(ctx, !own) // Decisions that cannot be read are mended, or reported, by the write that follows.
	if i := slices.IndexFunc(d.Rows, func(other denial.Row) bool { return other.Key == row.Key }); i >= 0 {
		return d.Rows[i]
	}
	return row
}
