package inbox

import (
	"cmp"
	"slices"
	"time"

	"permtui/model/denial"
	"permtui/model/prompt"
	"permtui/store/history"
)

// Waiting is one reading of the sessions, of every project, that need the user.
type Waiting struct {
	// Prompts holds those that wait and those just answered, the oldest first, each judged by its own project.
	Prompts []prompt.Prompt
	// Idle holds the sessions that wait for their next instruction, the one that has waited longest first.
	Idle []prompt.Session
}

// Sessions returns the running sessions of every project, and their prompts, the oldest first. It reads the
// transcripts only of those that ask. The prompts are not reviewed.
func (in *Inbox) Sessions() ([]prompt.Session, []prompt.Prompt) {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	return in.readSessions()
}

// Waiting reads the sessions, and reviews their prompts.
func (in *Inbox) Waiting() Waiting {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	sessions, prompts := in.readSessions()
	projectAt := in.cache.projects()
	for i, p := range prompts {
		project := projectAt(p.Session.Cwd)
		r, valid := in.cache.review(reviewKey(p), project.settings, nil)
		// An answered prompt stays as it was shown.
		if !valid && (p.Waits() || r.prompt.Details == nil) {
			r.prompt = in.reviewPrompt(p, project)
		}
		prompts[i].Review = r.prompt
		if transcript := in.transcripts[p.Session.ID]; transcript != nil {
			prompts[i].Context = transcript.Context(p.Subagent)
		}
	}
	idle := slices.DeleteFunc(sessions, func(s prompt.Session) bool { return s.Status == prompt.Busy || s.Asks != "" })
	slices.SortStableFunc(idle, func(a, b prompt.Session) int { return a.Since.Compare(b.Since) })
	return Waiting{Prompts: prompts, Idle: idle}
}

// Context reads a session's transcript for the user's last request and the agent's last words.
func (in *Inbox) Context(s prompt.Session) denial.Context {
	transcript := in.source.Session(s.ID)
	transcript.Refresh()
	return transcript.Context("")
}

// readSessions brings the tracker up to date with the sessions' files, the waiting hooks and the transcripts.
func (in *Inbox) readSessions() (sessions []prompt.Session, prompts []prompt.Prompt) {
	in.hooks = in.requests.list(in.hooks)
	var snapshots []prompt.Snapshot
	transcripts := map[string]*history.Session{}
	for _, live := range in.source.Running() {
		s := prompt.Snapshot{Session: live.Describe()}
		s.Session.Where = in.cache.where(s.Session.Cwd, s.Session.Name)
		for _, req := range in.hooks {
			if req.Session == live.Session && req.Host == live.PID {
				s.Requests = append(s.Requests, req.Request)
			}
		}
		// A transcript that has been read is kept while its session runs, so that the next prompt reads only what is new.
		transcript := in.transcripts[live.Session]
		if s.Session.Asks != "" || in.tracker.Follows(s.Session) {
			transcript = cmp.Or(transcript, in.source.Session(live.Session))
			transcript.Refresh()
			s.ToolUses = transcript.Steps()
		}
		transcripts[live.Session] = transcript
		sessions, snapshots = append(sessions, s.Session), append(snapshots, s)
	}
	in.transcripts, prompts = transcripts, in.tracker.Update(snapshots, time.Now())
	isRecent := func(p prompt.Prompt) bool { return time.Since(p.Since) < time.Minute }
	in.answerPending.Store(in.tracker.Settling())
	in.recentPrompt.Store(slices.ContainsFunc(prompts, isRecent))
	return sessions, prompts
}

// reviewKey changes when a prompt's call does: it comes from the transcript until a hook reports it.
func reviewKey(p prompt.Prompt) string { return p.Key + "\x00" + cmp.Or(p.ID, p.CallID) }

// reviewPrompt judges a prompt on the disk as it is now, and caches the result.
func (in *Inbox) reviewPrompt(p prompt.Prompt, project project) prompt.Review {
	edit := readEdit(p.Call, in.home.Places())
	r := review{settings: project.settings, file: edit.Path, fileState: stateOf(edit.Path)}
	details := denial.NewDetails(p.Call, edit.diff(p.Call.Tool))
	var counts denial.Counts
	if transcript := in.transcripts[p.Session.ID]; transcript != nil {
		counts, p.Mode = transcript.Counts(), cmp.Or(p.Mode, transcript.Mode())
	}
	if project.err != nil {
		r.prompt = prompt.UnknownProject(details, project.err)
	} else {
		r.prompt = prompt.ReviewOf(p.Request, details, project.settings, project.engine(), counts)
	}
	in.cache.store(reviewKey(p), r)
	return r.prompt
}
