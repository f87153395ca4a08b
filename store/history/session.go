package history

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/model/prompt"
)

// Session follows the calls of one session and its subagents. It is not safe for concurrent use.
type Session struct {
	source Source
	id     string
	// found is nil until the transcript has been found.
	found *session
}

// Session returns a Session that is empty until its first Refresh. Its transcript need not exist yet.
func (s Source) Session(id string) *Session {
	return &Session{source: Source{ConfigDir: s.ConfigDir}, id: id}
}

// sessionAt returns the unread session whose main transcript is at path.
func sessionAt(path string) *session {
	s := newSession(filepath.Dir(path), strings.TrimSuffix(filepath.Base(path), extension))
	s.hasFolder = true
	return s
}

// Refresh reads what has been added to the transcripts, and reports whether any result may have changed.
func (s *Session) Refresh() bool {
	if s.found == nil || !exists(s.found.main.path) { // The command /cd moves a transcript.
		s.find()
	}
	newConsumer := func() consumer {
		log := newCallLog(s.source, Options{Context: true})
		log.wholeInputs = callsInFlight
		return log
	}
	return s.found != nil && s.found.read(s.source, newConsumer) != unchanged
}

// find looks for the session's transcript in the folders of all projects.
func (s *Session) find() {
	if s.id != filepath.Base(s.id) {
		return
	}
	folders, _ := s.source.folders() // What cannot be listed holds no session.
	for _, folder := range folders {
		if path := filepath.Join(folder, s.id+extension); exists(path) {
			s.found = sessionAt(path)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *Session) logs() sessionLogs {
	if s.found == nil {
		return nil
	}
	return logsOf(s.found)
}

// Calls returns every call, pending ones too, in the order in which they were made. Only the latest calls of each
// conversation have their whole input; the others are as with Options.Brief.
func (s *Session) Calls() []*activity.Call { return s.latestCalls(0) }

// latestCalls returns so many of the latest calls of each conversation, or all of them for 0, the oldest first.
func (s *Session) latestCalls(most int) []*activity.Call {
	var calls []*activity.Call
	logs := s.logs()
	for _, log := range logs {
		logged := logs.callsOf(log, "")
		if most > 0 {
			logged = logged[max(len(logged)-most, 0):]
		}
		for _, c := range logged {
			calls = append(calls, c.Call)
		}
	}
	slices.SortStableFunc(calls, func(a, b *activity.Call) int { return a.Made.Compare(b.Made) })
	return calls
}

// Steps returns the latest calls of each conversation, ended or not, the oldest first.
func (s *Session) Steps() []prompt.ToolUse {
	var steps []prompt.ToolUse
	for _, c := range s.latestCalls(callsInFlight) {
		steps = append(steps, prompt.ToolUse{
			ID: c.ID, Call: c.Call, Subagent: c.Subagent, Time: c.Made, Started: !c.Started.IsZero(),
			Outcome: outcomeOf(c), Settled: c.Time(), ByHook: c.ByHook,
		})
	}
	return steps
}

func outcomeOf(c *activity.Call) denial.Outcome {
	switch c.Outcome {
	case activity.Pending, activity.Running:
		return denial.NoResult
	case activity.Denied:
		return denial.Stopped
	default:
		return denial.Finished
	}
}

// Outcome says what became of a call, however long ago it was made.
func (s *Session) Outcome(id string) denial.Outcome {
	for _, log := range s.logs() {
		for _, c := range slices.Backward(log.ended) {
			if c.ID == id {
				return outcomeOf(c.Call)
			}
		}
	}
	return denial.NoResult
}

// Context returns the person's last request, and the last words and the branch of a subagent, or for "" of the main
// conversation.
func (s *Session) Context(subagent string) denial.Context {
	logs := s.logs()
	if len(logs) == 0 {
		return denial.Context{}
	}
	context := denial.Context{Branch: logs[0].branch}
	if requests := logs[0].requests; len(requests) > 0 {
		context.Request = requests[len(requests)-1].Text
	}
	for _, t := range s.found.transcripts() {
		if log, read := t.consumer.(*callLog); read && t.agent == subagent {
			context.LastWords, context.Branch = log.lastWords, cmp.Or(log.branch, context.Branch)
		}
	}
	return context
}

// Mode returns the permission mode that the session's transcript named last. It is empty if there is none.
func (s *Session) Mode() model.Mode {
	if logs := s.logs(); len(logs) > 0 {
		return logs[0].latest.mode
	}
	return ""
}

// Counts says how close the main conversation has come to auto mode's pause.
func (s *Session) Counts() denial.Counts {
	if logs := s.logs(); len(logs) > 0 {
		return logs.counts(logs[0])
	}
	return denial.Counts{}
}
