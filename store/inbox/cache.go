package inbox

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/prompt"
	"permtui/store"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
)

// keepReview is how long a review stays in the cache after its row was last listed.
const keepReview = 2 * time.Minute

// cache holds what the inbox has worked out about the sessions' folders and their calls. It never holds an engine,
// which would remember the disk as it once was.
type cache struct {
	machine *store.Machine
	// roots holds the folders of the project on screen.
	roots []string

	mu      sync.Mutex
	folders map[string]folder
	reviews map[string]review
}

// folder is what is known about a folder that sessions start in.
type folder struct {
	where denial.Where
	// settings is nil until a call is judged there. fingerprint is that of the files that they were read from.
	settings    *model.Settings
	fingerprint string
}

// review is the judgement of one prompt or denial, with what it was based on.
type review struct {
	prompt prompt.Review
	denial denial.Review

	settings *model.Settings
	builtIn  *model.AutoRules
	// file is the path that the call edits, if any, and fileState is stateOf that path.
	file, fileState string
	used            time.Time
}

// stateOf returns a text that changes when a file does, or when its path comes to lead elsewhere.
func stateOf(path string) string {
	if path == "" {
		return ""
	}
	return files.Resolve(path) + "\x00" + files.Stamp(path)
}

// review returns the cached review of a row, unless what it was based on has changed.
func (c *cache) review(key string, s *model.Settings, builtIn *model.AutoRules) (r review, valid bool) {
	c.mu.Lock()
	r, valid = c.reviews[key]
	if valid {
		r.used = time.Now()
		c.reviews[key] = r
	}
	c.mu.Unlock()
	return r, valid && r.settings == s && r.builtIn == builtIn && r.fileState == stateOf(r.file)
}

func (c *cache) store(key string, r review) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r.used = time.Now()
	maps.DeleteFunc(c.reviews, func(_ string, old review) bool { return r.used.Sub(old.used) > keepReview })
	c.reviews[key] = r
}

// where names a session that started in a folder.
func (c *cache) where(start, name string) denial.Where {
	where := c.folder(start).where
	where.Name = name
	return where
}

func (c *cache) folder(start string) folder {
	c.mu.Lock()
	defer c.mu.Unlock()
	f, known := c.folders[start]
	if !known {
		f.where = c.locate(start)
		c.folders[start] = f
	}
	return f
}

func (c *cache) locate(start string) denial.Where {
	where := denial.Where{Root: start, Here: slices.ContainsFunc(c.roots, func(root string) bool {
		_, below := model.Below(root, start)
		return below
	})}
	// A home folder that is a git repository does not make everything in it one project.
	if repo, inGit := gitrepo.Find(start); inGit && filepath.IsAbs(start) && !c.machine.IsHome(repo.Top) {
		where.Root = repo.Root
		if repo.Top != repo.Root {
			where.Worktree = filepath.Base(repo.Top)
		}
	}
	return where
}

// project is the settings of the sessions that start in one folder. It serves one reading, and is then dropped.
type project struct {
	settings *model.Settings
	engine   func() *decide.Engine
	// err says why there are no settings.
	err error
}

// projects returns a function that opens each start folder once, as it is now.
func (c *cache) projects() func(start string) project {
	opened := map[string]project{}
	return func(start string) project {
		if _, known := opened[start]; !known {
			opened[start] = c.project(start)
		}
		return opened[start]
	}
}

func (c *cache) project(start string) project {
	if !filepath.IsAbs(start) {
		return project{err: errors.New("the session does not say which folder it started in")}
	}
	st, err := c.machine.Open(start)
	if err != nil {
		return project{err: err}
	}
	f, fingerprint := c.folder(start), st.Fingerprint()
	if f.settings == nil || f.fingerprint != fingerprint {
		f.settings, f.fingerprint = st.Peek(), fingerprint
		c.mu.Lock()
		c.folders[start] = f
		c.mu.Unlock()
	}
	engine := sync.OnceValue(func() *decide.Engine { return decide.New(f.settings, st.Disk()) })
	return project{settings: f.settings, engine: engine}
}
