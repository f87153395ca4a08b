package inbox

import (
	"encoding/json"
	"errors"
	"io/fs"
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

// list returns the requests whose hooks run, the oldest first, and the ids of the other files.
func (r requests) list() (alive []request, stale []string) {
	if state.Check(state.Dir(r.configDir)) != nil {
		return nil, nil
	}
	entries, _ := os.ReadDir(r.dir()) // Without the folder nothing waits.
	for _, entry := range entries {
		id, _, _ := strings.Cut(entry.Name(), ".")
		var req request
		switch {
		case id == "": // It is being written.
		case !r.read(id, asking, &req) || req.ID != id || !req.Hook.Running():
			stale = append(stale, id)
		case entry.Name() == id+asking:
			alive = append(alive, req)
		}
	}
	slices.SortFunc(alive, func(a, b request) int { return a.Since.Compare(b.Since) })
	return alive, stale
}

func (r requests) read(id, phase string, into any) bool {
	data, err := files.Read(r.path(id, phase), 2*maxInputBytes)
	return err == nil && json.Unmarshal(data, into) == nil
}

// enter offers a prompt, and removes what killed hooks have left.
func (r requests) enter(req request) error {
	_, stale := r.list()
	for _, id := range stale {
		r.leave(id)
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
	}
	return err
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
