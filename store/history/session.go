package history

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/prompt"
)

// Session follows the calls of one session and its subagents. It is not safe for concurrent use.
type Session struct {
	// found is nil until the transcript is, which then is looked for by source and id.
	found  *session
	source Source
	id     string
}

// Session makes a Session that knows nothing until its first Refresh. Its transcript need not exist yet.
func (s Source) Session(id string) *Session {
	return &Session{source: Source{ConfigDir: s.ConfigDir}, id: id}
}

// SessionAt is Source.Session for a main transcript whose path is known, as it is to a hook.
func SessionAt(path string) *Session {
	found := newSession(filepath.Dir(path), strings.TrimSuffix(filepath.Base(path), extension))
	found.hasFolder = true
	return &Session{found: found}
}

// Refresh reads what the transcripts have gained, and reports whether any answer may have changed.
func (s *Session) Refresh() bool {
	if s.found == nil && s.id == filepath.Base(s.id) {
		folders, _ := s.source.folders() // What cannot be listed holds no session.
		for _, folder := range folders {
			path := filepath.Join(folder, s.id+extension)
			if _, err := os.Stat(path); err == nil {
				s.found = SessionAt(path).found
			}
		}
	}
	return s.found != nil && s.found.read(s.source, newStepLog) != unchanged
}

func (s *Session) logs() []*stepLog {
	if s.found == nil {
		return nil
	}
	return slices.Collect(consumersOf[*stepLog](s.found))
}

// Steps returns the latest calls of each conversation, ended or not, the oldest first.
func (s *Session) Steps() []prompt.ToolUse {
	var steps []prompt.ToolUse
	logs := s.logs()
	for _, log := range logs {
		for _, step := range log.steps {
			if step.Settled, step.Started = log.started[step.ID]; !step.Started {
				step.Settled, step.Started = logs[0].started[step.ID]
			}
			ended := log.results[step.ID]
			step.Outcome, step.ByHook, step.Settled = ended.outcome, ended.byHook, cmp.Or(step.Settled, ended.time)
			steps = append(steps, step)
		}
	}
	slices.SortStableFunc(steps, func(a, b prompt.ToolUse) int { return a.Time.Compare(b.Time) })
	return steps
}

// Open returns the calls that have neither started nor ended, the oldest first: those that a prompt can be about.
func (s *Session) Open() []prompt.ToolUse {
	return slices.DeleteFunc(
		s.Steps(),
		func(step prompt.ToolUse) bool { return step.Started || step.Outcome != denial.NoResult },
	)
}

// Outcome says what became of a call, however long ago.
func (s *Session) Outcome(id string) denial.Outcome {
	for _, log := range s.logs() {
		if result, ended := log.results[id]; ended {
			return result.outcome
		}
	}
	return denial.NoResult
}

// Name returns the title in the session's transcript. It is empty if there is none.
func (s *Session) Name() string {
	for _, log := range s.logs() {
		return log.title.text
	}
	return ""
}

// Paths returns the transcripts that are known, for watching.
func (s *Session) Paths() []string {
	var paths []string
	if s.found != nil {
		for _, t := range s.found.transcripts() {
			paths = append(paths, t.path)
		}
	}
	return paths
}

// Mode returns the permission mode that the session's transcript named last. It is empty if there is none.
func (s *Session) Mode() model.Mode {
	for _, log := range s.logs() {
		return log.latest.mode
	}
	return ""
}

// Counts says how near the main conversation has come to auto mode's pause.
func (s *Session) Counts() denial.Counts {
	logs, blocks := s.logs(), 0
	if len(logs) == 0 {
		return denial.Counts{}
	}
	for _, log := range logs {
		blocks += log.blocks
	}
	return logs[0].within(blocks)
}

// stepLog is the consumer of a Session. A call's start can be written before the call, or in the main transcript for
// a subagent's, so the three are joined only when they are asked for.
type stepLog struct {
	steps   []prompt.ToolUse
	started map[string]time.Time
	results map[string]result
	title   title
	latest  lastMode
	pause
}

type result struct {
	outcome denial.Outcome
	byHook  bool
	time    time.Time
}

func newStepLog() consumer {
	return &stepLog{started: map[string]time.Time{}, results: map[string]result{}}
}

func (l *stepLog) wants() kinds { return called | started | finished | denied | named | modeSet }

func (l *stepLog) take(e event) bool {
	id := strings.Clone(e.id)
	switch e.kind {
	case named:
		return l.title.take(e)
	case started:
		l.started[id] = e.time()
	case modeSet:
		return l.latest.take(e)
	case finished, denied:
		ended := result{denial.Finished, e.decided("source") == "hook", e.time()}
		if e.kind == denied {
			ended.outcome = denial.Stopped
		}
		l.results[id] = ended
		l.count(e)
	case called:
		call, whole := e.call()
		if !whole || slices.ContainsFunc(l.steps, func(step prompt.ToolUse) bool { return step.ID == id }) {
			return false
		}
		l.steps = slices.Delete(l.steps, 0, max(len(l.steps)+1-callsInFlight, 0))
		l.steps = append(l.steps, prompt.ToolUse{ID: id, Call: call, Subagent: e.subagent(), Time: e.time()})
	}
	return true
}
