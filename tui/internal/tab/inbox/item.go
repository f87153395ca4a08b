package inbox

import (
	"bytes"
	"slices"
	"strconv"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/prompt"
)

// item is what a row stands for. At most one field is set.
type item struct {
	prompt *prompt.Prompt
	denial *denial.Row
	idle   *prompt.Session
}

func (it item) key() string {
	switch {
	case it.prompt != nil:
		return it.prompt.Key
	case it.denial != nil:
		return it.denial.Key
	case it.idle != nil:
		return "idle " + it.idle.ID + " " + strconv.Itoa(it.idle.PID)
	}
	return ""
}

func (it item) call() model.Call {
	switch {
	case it.prompt != nil:
		return it.prompt.Call
	case it.denial != nil:
		return it.denial.Call
	}
	return model.Call{}
}

// where names the session of a prompt or a denial.
func (it item) where() denial.Where {
	if it.prompt != nil {
		return it.prompt.Session.Where
	}
	return it.denial.Where
}

// looksLike reports whether two items show the same call, with the same diff and warnings.
func (it item) looksLike(other item) bool {
	if it.key() != other.key() || !bytes.Equal(it.call().Input, other.call().Input) {
		return false
	}
	if it.prompt == nil {
		return true
	}
	a, b := it.prompt.Review, other.prompt.Review
	return a.Plain.Diff == b.Plain.Diff && slices.Equal(a.Warnings, b.Warnings) && slices.Equal(a.Links, b.Links)
}

// details returns the call of a prompt or a denial, ready to show.
func (t *tab) details(it item) *denial.Details {
	if it.prompt != nil {
		return it.prompt.Review.Details
	}
	if review, reviewed := t.denials.Reviews[it.key()]; reviewed {
		return review.Details
	}
	return denial.NewDetails(it.call(), denial.Diff{})
}

// shown returns the text of a call, with its secrets masked unless the user has asked to see them.
func (t *tab) shown(details *denial.Details) denial.CallText {
	if t.revealed {
		return details.Plain
	}
	return details.Masked
}

// ruling says whether a denial may be approved.
func (t *tab) ruling(r denial.Row) denial.Ruling {
	if review, reviewed := t.denials.Reviews[r.Key]; reviewed {
		return review.Ruling
	}
	return denial.Approval(r.Denial, t.Settings, t.BuiltIn)
}

// latest returns an item as it is now. A denial that has left the list stays as it was, and a prompt is marked as gone.
func (t *tab) latest(it item) item {
	if it.prompt == nil {
		if i := slices.IndexFunc(t.denials.Rows, func(r denial.Row) bool { return r.Key == it.key() }); i >= 0 {
			return item{denial: &t.denials.Rows[i]}
		}
		return it
	}
	if i := slices.IndexFunc(t.Prompts, func(p prompt.Prompt) bool { return p.Key == it.key() }); i >= 0 {
		return item{prompt: &t.Prompts[i]}
	}
	gone := *it.prompt
	gone.State = prompt.Gone
	return item{prompt: &gone}
}
