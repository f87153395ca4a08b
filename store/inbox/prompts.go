package inbox

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/prompt"
	"permtui/store"
	"permtui/store/history"
	"permtui/store/internal/diff"
	"permtui/store/internal/files"
)

// Sessions returns the sessions that run, of every project, and their prompts, the oldest first. It reads the
// transcripts only of those that ask. The prompts are not reviewed.
func (in *Inbox) Sessions() ([]prompt.Session, []prompt.Prompt) {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	return in.sight()
}

// Prompts returns the prompts that wait and those just answered, each as its own project sees it, the oldest first.
func (in *Inbox) Prompts() []prompt.Prompt {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	_, prompts := in.sight()
	reviews := map[string]reviewed{}
	for i := range prompts {
		p := &prompts[i]
		key := p.Key + p.ID + string(p.Call.Input)
		r, known := in.reviews[key]
		// An answered prompt stays as it was shown.
		if project, err := in.Project(p.Session.Cwd); !known || p.Waits() && r.by != project {
			r = reviewed{project, in.reviewOf(*p, project, err), diffOf(p.Call, in.home.Places())}
		}
		p.Review, p.Diff, reviews[key] = r.review, r.diff, r
	}
	in.reviews = reviews
	return prompts
}

type reviewed struct {
	by     *Project
	review prompt.Review
	diff   string
}

func (in *Inbox) sight() (sessions []prompt.Session, prompts []prompt.Prompt) {
	alive, _ := in.requests.list()
	var snapshots []prompt.Snapshot
	followed := map[string]*history.Session{}
	for _, live := range in.source.Running() {
		s := prompt.Snapshot{Session: live.Describe()}
		for _, req := range alive {
			if req.Session == live.Session && req.Host == live.PID {
				s.Requests = append(s.Requests, req.Request)
			}
		}
		// A transcript that has been read is kept while its session runs, so that the next prompt reads only what is new.
		transcript := in.followed[live.Session]
		if s.Session.Asks != "" || in.tracker.Follows(s.Session) {
			transcript = cmp.Or(transcript, in.source.Session(live.Session))
			transcript.Refresh()
			s.ToolUses = transcript.Steps()
		}
		followed[live.Session] = transcript
		sessions, snapshots = append(sessions, s.Session), append(snapshots, s)
	}
	in.followed, prompts = followed, in.tracker.Update(snapshots, time.Now())
	in.settling.Store(in.tracker.Settling())
	in.counting.Store(
		slices.ContainsFunc(prompts, func(p prompt.Prompt) bool { return time.Since(p.Since) < time.Minute }),
	)
	for i, p := range prompts {
		prompts[i].Where = in.projects.where(p.Session.Cwd, p.Session.Name)
	}
	return sessions, prompts
}

func (in *Inbox) reviewOf(p prompt.Prompt, project *Project, err error) prompt.Review {
	if err != nil {
		return prompt.UnknownProject(err)
	}
	var counts denial.Counts
	if transcript := in.followed[p.Session.ID]; transcript != nil {
		counts, p.Mode = transcript.Counts(), cmp.Or(p.Mode, transcript.Mode())
	}
	return prompt.ReviewOf(p.Request, project.Settings, project.Engine, counts)
}

// diffOf returns what an Edit or a Write would change. It is empty for any other call.
func diffOf(call model.Call, places model.Places) string {
	var input struct {
		Old     string `json:"old_string"`
		New     string `json:"new_string"`
		Content string `json:"content"`
	}
	if json.Unmarshal(call.Input, &input) != nil {
		return ""
	}
	switch places.Cwd = call.Cwd; call.Tool {
	case "Edit":
		return diff.Unified("old", "new", input.Old+"\n", input.New+"\n")
	case "Write":
		const largest = 1 << 20
		old, err := files.Read(places.Expand(call.Subject()), largest)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			old = []byte("(all that the file holds now, which is too large or cannot be read)\n")
		}
		return diff.Unified("old", "new", string(old), input.Content)
	}
	return ""
}

// ErrGone is the error of an answer to a prompt that no longer waits.
var ErrGone = errors.New("that prompt no longer waits; nothing was sent")

// Answer gives an answer to the hook of this very prompt, if the settings as they are now permit it. confirmed holds
// the warnings that the user has said yes to. The prompt's State then tells what came of it.
func (in *Inbox) Answer(p prompt.Prompt, a prompt.Answer, confirmed []string) error {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	if _, err := in.permitted(p, a, confirmed); err != nil {
		return err
	}
	return in.send(p, a)
}

// SaveAndAllow is Answer for an allow that first saves a change, which adds the rules in the prompt's project.
func (in *Inbox) SaveAndAllow(p prompt.Prompt, rules []string, change model.Change, confirmed []string) (store.Plan, error) {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	a := prompt.Answer{Allow: true, Rules: rules}
	project, err := in.permitted(p, a, confirmed)
	if err != nil {
		return store.Plan{}, err
	}
	// A session watches only the folders that were there when it started. Otherwise it needs no rule of its own, which
	// would outlast an undo.
	if dir := filepath.Dir(project.Settings.File(model.Local).Path); !files.Exists(dir) {
		in.newFolders[dir] = time.Now()
	} else if p.Session.Started.After(in.newFolders[dir]) || in.newFolders[dir].IsZero() {
		a.Rules = nil
	}
	plan, err := in.home.Save(change) // From here, so that undo on this screen takes it back.
	if err != nil {
		return plan, err
	}
	if err := in.send(p, a); err != nil {
		return plan, fmt.Errorf("the rule is saved, but %w", err)
	}
	return plan, nil
}

// permitted checks an answer against the prompt and its project as they are now.
func (in *Inbox) permitted(shown prompt.Prompt, a prompt.Answer, confirmed []string) (*Project, error) {
	in.sight()
	p, waits := in.tracker.Find(shown.ID)
	if !waits {
		return nil, ErrGone
	} else if obstacle := p.Obstacle(); obstacle != "" {
		return nil, errors.New(obstacle)
	}
	project, err := in.Project(p.Session.Cwd)
	return project, in.reviewOf(p, project, err).Permits(a, confirmed)
}

func (in *Inbox) send(p prompt.Prompt, a prompt.Answer) error {
	if err := in.requests.answer(p.ID, a); err != nil {
		return err
	}
	in.tracker.Sent(p.ID, a, time.Now())
	in.settling.Store(true)
	return nil
}
