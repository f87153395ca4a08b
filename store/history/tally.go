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
	t := NewTally(s)
	t.afterRead = func(read *session) { // There will be no second refresh.
		for _, transcript := range read.transcripts() {
			transcript.latestCalls = nil
		}
	}
	_, err := t.Refresh(ctx, progress)
	return t.History(), t.Skipped(), err
}

// Tally counts the distinct calls of a Source. Unlike a Log, it needs no memory for a repeated call. It is not safe
// for concurrent use.
type Tally struct {
	follower
	counts  *callCounts
	history model.History
}

// NewTally returns a Tally that is empty until its first Refresh.
func NewTally(source Source) *Tally {
	t := &Tally{counts: newCallCounts()}
	t.follower = follower{source: source, newConsumer: func() consumer { return t.counts }}
	return t
}

// Refresh reads what has been added to the transcripts, and reports whether History may have changed.
func (t *Tally) Refresh(ctx context.Context, progress Progress) (bool, error) {
	changed, err := t.refresh(ctx, progress)
	if changed == rewritten {
		// The counts do not remember which transcript a call is from, so that memory follows the distinct calls alone.
		t.counts = newCallCounts()
		t.forget()
		_, err = t.refresh(ctx, progress)
	}
	if changed == unchanged || err != nil {
		return false, err
	}
	t.history = t.counts.history()
	return true, nil
}

// History returns the calls as they were at the last Refresh. The caller must not change them.
func (t *Tally) History() model.History { return t.history }

// callCounts is the consumer of all a Tally's transcripts. It is safe for concurrent use.
type callCounts struct {
	mu    sync.Mutex
	calls []model.PastCall
	index map[model.CallID]int
	since time.Time
}

func newCallCounts() *callCounts {
	return &callCounts{index: map[model.CallID]int{}}
}

func (c *callCounts) wants() eventKinds { return called | denied }

func (c *callCounts) take(e event) bool {
	r, call := e.row, e.block
	if e.kind == denied {
		r, call = e.from.findCall(e.id)
	}
	input, start, when := essentials(call), e.from.sessionStart(), r.time()
	id := model.NewCallID(call.tool, input, r.cwd, start)
	c.mu.Lock()
	defer c.mu.Unlock()
	at, known := c.index[id]
	if e.kind == denied {
		if known && c.calls[at].Denied < c.calls[at].Count {
			c.calls[at].Denied++
		}
		return true
	}
	if !known {
		if call.tool == "" || !gjson.Valid(input) {
			return false
		}
		at = len(c.calls)
		first := model.Call{Tool: shared(call.tool), Input: json.RawMessage(input), Cwd: shared(r.cwd)}
		c.calls, c.index[id] = append(c.calls, model.PastCall{Call: first, Start: start}), at
	}
	past := &c.calls[at]
	past.Count++
	if when.After(past.Last) {
		past.Last = when
	}
	c.since = model.Earlier(c.since, when)
	return true
}

func (c *callCounts) history() model.History {
	h := model.History{Calls: slices.Clone(c.calls), Since: c.since}
	for _, past := range c.calls {
		h.Total += past.Count
	}
	slices.SortFunc(h.Calls, func(a, b model.PastCall) int {
		if order := b.Last.Compare(a.Last); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), slices.Compare(a.Input, b.Input), cmp.Compare(a.Cwd, b.Cwd),
			cmp.Compare(a.Start, b.Start))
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
