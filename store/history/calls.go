package history

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"permtui/model"
)

// Calls reads every transcript of the project once, and returns its distinct calls.
func (s Source) Calls(ctx context.Context, progress Progress) (model.History, Skipped, error) {
	sessions, err := s.sessions()
	if err != nil {
		return model.History{}, Skipped{}, err
	}
	calls := tally{calls: map[callKey]*model.PastCall{}}
	var skipped Skipped
	err = each(ctx, sessions, progress, func(session *session) {
		session.read(s, &calls)
		calls.mu.Lock()
		defer calls.mu.Unlock()
		session.addSkipped(&skipped)
		session.main, session.subagents = transcript{}, nil // Memory must follow the distinct calls alone.
	})
	if err != nil {
		return model.History{}, Skipped{}, err
	}
	return calls.history(), skipped, nil
}

type callKey struct{ tool, input, cwd string }

// tally counts distinct calls. It is safe for concurrent use.
type tally struct {
	mu    sync.Mutex
	calls map[callKey]*model.PastCall
	since time.Time
}

// add counts the calls of a row.
func (t *tally) add(r row) {
	for _, call := range r.calls() {
		t.count(callKey{call.tool, essentials(call), r.cwd}, r.time())
	}
}

func (t *tally) count(key callKey, when time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	past := t.calls[key]
	if past == nil {
		input := json.RawMessage(key.input)
		if key.tool == "" || !json.Valid(input) {
			return
		}
		key.tool, key.cwd = strings.Clone(key.tool), strings.Clone(key.cwd)
		past = &model.PastCall{Call: model.Call{Tool: key.tool, Input: input, Cwd: key.cwd}}
		t.calls[key] = past
	}
	past.Count++
	if when.After(past.Last) {
		past.Last = when
	}
	if !when.IsZero() && (t.since.IsZero() || when.Before(t.since)) {
		t.since = when
	}
}

// deny notes that a call which add has counted was denied.
func (t *tally) deny(r row, call block) {
	key := callKey{call.tool, essentials(call), r.cwd}
	t.mu.Lock()
	defer t.mu.Unlock()
	if past := t.calls[key]; past != nil && past.Denied < past.Count {
		past.Denied++
	}
}

func (t *tally) history() model.History {
	h := model.History{Calls: make([]model.PastCall, 0, len(t.calls)), Since: t.since}
	for _, past := range t.calls {
		h.Calls, h.Total = append(h.Calls, *past), h.Total+past.Count
	}
	slices.SortFunc(h.Calls, func(a, b model.PastCall) int {
		if order := b.Last.Compare(a.Last); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), slices.Compare(a.Input, b.Input), cmp.Compare(a.Cwd, b.Cwd))
	})
	return h
}

// freeText names the input fields that hold prose or file contents.
var freeText = []string{"description", "prompt", "content", "old_string", "new_string", "new_source", "plan", "message"}

// essentials returns what a verdict can depend on, as a JSON object with sorted keys: the call's main field, and the
// short values that a rule such as Agent(model:opus) can name.
func essentials(call block) string {
	const longestValue = 256
	main := model.MainField(call.tool)
	var fields []string
	gjson.Parse(call.input).ForEach(func(key, value gjson.Result) bool {
		short := value.Type != gjson.JSON && len(value.Raw) <= longestValue
		if key.Str != "" && (key.Str == main || short && !slices.Contains(freeText, key.Str)) {
			fields = append(fields, key.Raw+":"+value.Raw)
		}
		return true
	})
	slices.Sort(fields)
	return "{" + strings.Join(fields, ",") + "}"
}
