package inbox

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/history"
)

// mostReviewed bounds the rows that are judged by the rules.
const mostReviewed = 200

// Denials is one reading of the denials. The caller must not change it.
type Denials struct {
	// Rows holds those of every project, kind and age, the newest first.
	Rows []denial.Row
	// Reviews holds, by row key, the reviews of the newest rows that pass the filter. A row whose folder is gone has none.
	Reviews map[string]denial.Review
	Skipped history.Skipped
}

// Denials returns those of all projects. The first call reads the whole history, and later ones what is new. While
// nothing changes they return the same pointer. If only the decisions cannot be read, the rows come with the error.
// builtIn is nil while auto mode's built-in rules are not known.
func (in *Inbox) Denials(ctx context.Context, filter denial.Filter, builtIn *model.AutoRules) (*Denials, error) {
	in.denialsMu.Lock()
	defer in.denialsMu.Unlock()
	err := in.refreshRows(ctx)
	next := *in.denials
	next.Reviews = in.reviewDenials(filter.Apply(next.Rows, time.Now()), builtIn)
	sameReview := func(a, b denial.Review) bool { return a.Details == b.Details } // Each review makes its own.
	if !maps.EqualFunc(next.Reviews, in.denials.Reviews, sameReview) {
		in.denials = &next
	}
	return in.denials, err
}

// refreshRows replaces in.denials if any row has changed.
func (in *Inbox) refreshRows(ctx context.Context) error {
	changed, err := in.denialLog.Refresh(ctx, nil)
	if err != nil {
		return err
	}
	next := *in.denials
	if changed {
		next.Rows = denial.Fold(in.denialLog.Denials(), func(d denial.Denial) string {
			key, _ := keyOf(d.Session, d.Call) // The log gives only inputs that are objects.
			return key
		})
		for i := range next.Rows {
			next.Rows[i].Counts = in.denialLog.Counts(next.Rows[i].Denial)
		}
	}
	decided, err := in.validRecords(next.Rows)
	err = errors.Join(err, in.noteRepeats(next.Rows, decided))
	wakeable, now, settingsChanged := in.waiters.alive(), time.Now(), in.settingsChanges()
	for i := range next.Rows {
		status := in.status(&next.Rows[i], decided, wakeable, now)
		status.SettingsChanged = settingsChanged(&next.Rows[i], status.Wakeable)
		if status != next.Rows[i].Status {
			if !changed {
				next.Rows, changed = slices.Clone(next.Rows), true
			}
			next.Rows[i].Status = status
		}
	}
	next.Skipped = in.denialLog.Skipped()
	if changed || next.Skipped != in.denials.Skipped {
		in.denials = &next
	}
	return err
}

// validRecords reads the user's decisions, and withdraws the grants that a newer rule overrules.
func (in *Inbox) validRecords(rows []denial.Row) (records, error) {
	all, err := in.ledger.read()
	if err != nil || !all.anyValidGrant(time.Now()) {
		return all, err
	}
	settings := in.home.Peek()
	for _, r := range rows {
		rec := all[r.Key]
		if rec.HasValidGrant(time.Now()) &&
			(overruled(rec, settings) || denial.Approval(r.Denial, settings, nil).Unconditional()) {
			err = errors.Join(err, in.Withdraw(r))
			delete(all, r.Key)
		}
	}
	return all, err
}

func (in *Inbox) status(row *denial.Row, all records, wakeable map[string]bool, now time.Time) denial.Status {
	live, runs := in.denialLog.Live(row.Session)
	status := denial.Status{
		Where:   in.cache.where(row.Start, cmp.Or(live.Name, row.SessionName)),
		Running: runs || wakeable[row.Key], Wakeable: wakeable[row.Key],
	}
	rec, decided := all[row.Key]
	if !decided {
		return status
	}
	retry := denial.NoResult
	if rec.UsedBy != "" {
		retry = in.denialLog.Outcome(row.Session, rec.UsedBy)
	}
	return denial.Row{Denial: row.Denial, Status: status}.With(rec, retry, live.Idle(), now).Status
}

// reviewDenials judges the newest rows, each by the settings of its own project.
func (in *Inbox) reviewDenials(rows []denial.Row, builtIn *model.AutoRules) map[string]denial.Review {
	reviews, projectAt := map[string]denial.Review{}, in.cache.projects()
	for _, row := range rows[:min(len(rows), mostReviewed)] {
		project := projectAt(row.Start)
		if project.err != nil {
			continue
		}
		r, valid := in.cache.review(row.Key+row.ID, project.settings, builtIn)
		if !valid {
			r = review{settings: project.settings, builtIn: builtIn}
			r.denial = denial.ReviewOf(row.Denial, project.settings, project.engine(), builtIn)
			in.cache.store(row.Key+row.ID, r)
		}
		reviews[row.Key] = r.denial
	}
	return reviews
}

// latest returns a row as the transcripts have it now, which may be after a later denial of its call.
func (in *Inbox) latest(ctx context.Context, row denial.Row) denial.Row {
	in.denialsMu.Lock()
	defer in.denialsMu.Unlock()
	_ = in.refreshRows(ctx) // The write that follows repairs, or reports, decisions that cannot be read.
	if i := slices.IndexFunc(in.denials.Rows, func(other denial.Row) bool { return other.Key == row.Key }); i >= 0 {
		return in.denials.Rows[i]
	}
	return row
}
