package inbox

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model/prompt"
	"permtui/store/internal/files"
	"permtui/store/internal/process"
	"permtui/store/state"
)

// A hook that waits at a prompt has a file named for its id, and takes its answer from another beside it.
const asking, answered = ".prompt", ".answer"

// request is the content of a prompt's file.
type request struct {
	prompt.Request
	Hook process.ID
	// Session and Host say who asks: a session that was resumed can run in two processes.
	Session string
	Host    int
}

// requests is the folder of the prompts' files.
type requests struct{ configDir string }

func (r requests) dir() string { return filepath.Join(state.Dir(r.configDir), "prompts") }

func (r requests) path(id, phase string) string { return filepath.Join(r.dir(), id+phase) }

// ids returns the ids of the hooks that have a file.
func (r requests) ids() []string {
	if state.Check(state.Dir(r.configDir)) != nil {
		return nil
	}
	var ids []string
	for _, name := range files.List(r.dir()) {
		if id, _, _ := strings.Cut(name, "."); id != "" { // A name that starts with a dot is being written.
			ids = append(ids, id)
		}
	}
	return slices.Compact(ids)
}

// list returns the requests whose hooks run, the oldest first. A request never changes, so those in the last list are
// not read again.
func (r requests) list(last []request) []request {
	var running []request
	for _, id := range r.ids() {
		var req request
		if i := slices.IndexFunc(last, func(known request) bool { return known.ID == id }); i >= 0 {
			req = last[i]
		} else if !r.read(id, asking, &req) {
			continue
		}
		if req.ID == id && req.Hook.Running() {
			running = append(running, req)
		}
	}
	slices.SortFunc(running, func(a, b request) int { return a.Since.Compare(b.Since) })
	return running
}

func (r requests) read(id, phase string, into any) bool {
	data, err := files.Read(r.path(id, phase), 2*maxInputBytes)
	return err == nil && json.Unmarshal(data, into) == nil
}

// enter offers a prompt. It also removes files that killed hooks have left. It checks only a few, chosen at random, so
// that a hook costs the same however many others wait.
func (r requests) enter(req request) error {
	const mostChecked = 4
	ids := r.ids()
	rand.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	for _, id := range ids[:min(len(ids), mostChecked)] {
		var other struct{ Hook process.ID }
		if !r.read(id, asking, &other) || !other.Hook.Running() {
			r.leave(id)
		}
	}
	return writeHookFile(r.configDir, r.path(req.ID, asking), req)
}

func (r requests) leave(id string) {
	for _, phase := range []string{asking, answered} {
		_ = state.Remove(r.path(id, phase)) // What stays is removed by the next hook.
	}
}

// answer gives a hook its answer, unless it has one.
func (r requests) answer(id string, a prompt.Answer) error {
	file, err := os.OpenFile(r.path(id, answered), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return ErrGone
	} else if err != nil {
		return err
	}
	if err = errors.Join(json.NewEncoder(file).Encode(a), file.Close()); err != nil {
		_ = state.Remove(file.Name()) // The first error is the one to report.
		return err
	}
	r.wake(id)
	return nil
}

// wake appends white space to a hook's own file, which is all that the hook watches. If that fails, the hook finds its
// answer when it next looks.
func (r requests) wake(id string) {
	if file, err := os.OpenFile(r.path(id, asking), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, _ = file.WriteString("\n")
		_ = file.Close()
	}
}

// answerTo returns a hook's answer. One that is half written is no JSON, and so none yet.
func (r requests) answerTo(id string) (a prompt.Answer, given bool) {
	given = r.read(id, answered, &a)
	return a, given
}

// writeHookFile writes a waiting hook's file, in a folder of the state.
func writeHookFile(configDir, path string, content any) error {
	data, err := json.Marshal(content)
	if err != nil {
		return err
	}
	if err := state.Create(state.Dir(configDir)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return state.WriteFile(path, data)
}
