package inspect

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/model"
)

// machine is the file system that commands run on. All its paths are absolute and written as a POSIX shell writes
// them, on Windows too: /c/Users.
type machine struct {
	system model.System
	disk   model.Disk
	// start is the session's start folder, and root the top of its repository.
	home, start, root     string
	configDir, managedDir string
	// homes holds the home folder as written and with its links followed. workdirs holds the working directories with
	// their links followed.
	homes, workdirs []string
	// isRemote reports a server or a container, of which nothing is known.
	isRemote bool
	// ignored holds the patterns of the repository's top .gitignore.
	ignored func() []string
}

func newMachine(env Env) *machine {
	p := env.Places
	m := &machine{system: p.System, disk: env.Disk}
	m.home, m.start, m.root = m.fromNative(p.Home), m.fromNative(p.Cwd), m.fromNative(cmp.Or(p.Root, p.Cwd))
	m.configDir, m.managedDir = m.fromNative(p.ConfigDir), m.fromNative(p.ManagedDir)
	m.homes = slices.Compact([]string{m.home, m.resolve(m.home)})
	for _, dir := range slices.Concat([]string{p.Cwd}, env.Directories) {
		m.workdirs = append(m.workdirs, m.resolve(m.fromNative(dir)))
	}
	if _, ok := m.below(m.root, m.start); !ok {
		m.root = m.start // A worktree's Root is that of its main repository.
	}
	m.ignored = sync.OnceValue(func() []string {
		data, _ := m.disk.Read(m.toNative(m.root + "/.gitignore")) // Without it, nothing counts as ignored.
		return strings.Fields(string(data))
	})
	return m
}

var remoteMachine = sync.OnceValue(func() *machine {
	const home = "/root"
	return &machine{
		disk: model.EmptyDisk{}, home: home, homes: []string{home}, start: home + "/app", root: home + "/app",
		isRemote: true, ignored: func() []string { return nil },
	}
})

func (m *machine) fromNative(p string) string {
	if p == "" {
		return ""
	}
	return m.system.Public(m.system.Posix(m.system.Clean(p)))
}

func (m *machine) toNative(p string) string { return m.system.FromPosix(p) }

// isOnDisk reports a path that the disk can be asked about.
func isOnDisk(p string) bool {
	return strings.HasPrefix(p, "/") && len(p) < longestValue && !strings.Contains(p, gap) && !isDevice(p)
}

func (m *machine) resolve(p string) string {
	if !isOnDisk(p) {
		return p
	}
	return m.fromNative(m.disk.Resolve(m.toNative(p)))
}

func (m *machine) isDir(p string) bool  { return isOnDisk(p) && m.disk.IsDir(m.toNative(p)) }
func (m *machine) exists(p string) bool { return isOnDisk(p) && m.disk.Exists(m.toNative(p)) }

// below returns p relative to dir, if p is dir (then "") or lies inside it.
func (m *machine) below(dir, p string) (string, bool) {
	if dir == "" || len(p) < len(dir) || m.system.Fold(p[:len(dir)]) != m.system.Fold(dir) {
		return "", false
	}
	if rest := p[len(dir):]; rest != "" && dir != "/" {
		return strings.CutPrefix(rest, "/")
	}
	return p[len(dir):], true
}

// absolute joins a word to the folder that it is relative to. It leaves ".." alone.
func (m *machine) absolute(cwd, text string) string {
	hasDrive := len(text) > 1 && text[1] == ':' && (len(text) == 2 || text[2] == '/' || text[2] == '\\')
	if hasDrive || m.system == model.Windows {
		text = model.Windows.Posix(text)
	}
	user, rest, _ := strings.Cut(text, "/")
	switch {
	case user == "~":
		return m.home + "/" + rest
	case has("~+ ~-", user):
		return gap + "/" + rest
	case strings.HasPrefix(user, "~") && user[1:] == path.Base(m.home):
		return m.home + "/" + rest
	case strings.HasPrefix(user, "~"):
		return "/home/" + user[1:] + "/" + rest
	case strings.HasPrefix(text, "/") || strings.HasPrefix(text, gap):
		return text
	}
	return cwd + "/" + text
}

// place is a file or folder that a word names.
type place struct {
	// path is the clean path, and target is where it leads once links are followed. Both may hold gaps.
	path, target string
	// pattern reports a path that still has its wildcards.
	pattern bool
	// listed and inexact are those of the word.
	listed, inexact bool
}

// place resolves an absolute path. A ".." after a link starts at the link's target.
func (m *machine) place(absolute string) place {
	const mostSteps = 16
	clean := absolute
	for range mostSteps {
		before, after, found := strings.Cut(clean+"/", "/../")
		if !found || strings.Contains(before, gap) {
			break
		}
		clean = path.Dir(m.resolve(path.Clean(before+"/"))) + "/" + after
	}
	inexact := strings.Contains(clean+"/", "/../")
	if !strings.HasPrefix(clean, gap) || !inexact {
		clean = m.system.Public(path.Clean(clean))
	}
	return place{path: clean, target: m.resolve(clean), inexact: inexact}
}

func (p place) isKnown() bool { return !p.inexact && !strings.Contains(p.path, gap) }

// places returns what a word may name: for a pattern, the pattern itself and the files that it matches.
func (c *command) places(w word) []place {
	m := c.shell.machine
	var all []place
	for i, cwd := range c.cwds {
		absolute := m.absolute(cwd, w.text)
		if i > 0 && absolute == m.absolute(c.cwds[0], w.text) {
			break
		}
		p := m.place(absolute)
		p.pattern, p.listed, p.inexact = w.glob, w.listed, p.inexact || w.inexact || strings.Contains(w.text, "://")
		if !w.glob || !isOnDisk(absolute) {
			all = append(all, p)
			continue
		}
		matches, complete := c.shell.matches(absolute)
		p.inexact = p.inexact || !complete
		all = append(all, p)
		for _, match := range matches {
			if path.Dir(match) == cwd && strings.HasPrefix(path.Base(match), "-") {
				c.part.doubt("has a wildcard that matches a file which is named like an option")
			}
			p := m.place(match)
			p.listed = w.listed
			all = append(all, p)
		}
	}
	return all
}

// matches returns the files that a pattern matches, as far as the budget goes.
func (s *scope) matches(pattern string) (found []string, complete bool) {
	const costOfAFile = 16
	// Old shells let .* match "..", zsh lets ** match at any depth, and path.Match knows no named classes.
	complete = !strings.Contains(pattern, "**") && !strings.Contains(pattern, "[:")
	found = []string{""}
	for name := range strings.SplitSeq(strings.Trim(pattern, "/"), "/") {
		isPattern := strings.ContainsAny(name, "*?[")
		complete = complete && (!isPattern || !matchesName(name, ".."))
		var next []string
		for _, dir := range found {
			if !isPattern {
				next = append(next, dir+"/"+name)
				continue
			}
			names := s.machine.disk.List(s.machine.toNative(dir + "/"))
			if !s.spendUnreserved(costOfAFile + len(names)) {
				return nil, false
			}
			for _, other := range names {
				if matchesName(s.machine.system.Fold(name), s.machine.system.Fold(other)) {
					next = append(next, dir+"/"+other)
				}
			}
		}
		found = next
		if !s.spendUnreserved(len(found) * costOfAFile) {
			return nil, false
		}
	}
	return found, complete
}

// matchesName matches as a shell does, whose wildcards skip a leading dot.
func matchesName(pattern, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name) // A malformed pattern matches nothing.
	return matched && (name[0] != '.' || pattern[0] == '.')
}

// inProject returns a path relative to the innermost working directory that holds it.
func (m *machine) inProject(p string) (rel string, ok bool) {
	for _, dir := range m.workdirs {
		if r, isBelow := m.below(dir, p); isBelow && (!ok || len(r) < len(rel)) {
			rel, ok = r, true
		}
	}
	return rel, ok
}

// isInside reports a place that is known to be in the working directories.
func (m *machine) isInside(p place) bool {
	_, ok := m.inProject(p.target)
	return ok && p.isKnown()
}

// inHome returns a path relative to the home folder that holds it, this user's or another's.
func (m *machine) inHome(p string) (string, bool) {
	for _, home := range m.homes {
		if rel, ok := m.below(home, p); ok {
			return rel, true
		}
	}
	if rel, ok := m.below("/root", p); ok {
		return rel, true
	}
	for _, homes := range []string{"/home/", "/users/", "/c/users/", "/mnt/c/users/"} {
		if len(p) > len(homes) && strings.EqualFold(p[:len(homes)], homes) {
			_, rel, _ := strings.Cut(p[len(homes):], "/")
			return rel, true
		}
	}
	return "", false
}

// isScratch reports a place inside a temporary folder. A folder there that holds the home or a project does not count.
func (m *machine) isScratch(p place) bool {
	if rel, ok := m.inHome(p.target); ok {
		return strings.HasPrefix(strings.ToLower(rel), "appdata/local/temp/")
	}
	for temp := range strings.FieldsSeq("/tmp /var/tmp /var/folders /dev/shm /private/tmp /c/temp /c/Windows/Temp") {
		rel, ok := m.below(temp, p.target)
		if !ok {
			continue
		}
		top, _, _ := strings.Cut(rel, "/")
		return strings.Trim(top, "*.") != "" && !slices.ContainsFunc(slices.Concat(m.homes, m.workdirs),
			func(dir string) bool {
				_, holds := m.below(temp+"/"+top, dir)
				return holds
			})
	}
	return false
}

// short writes a place for a reason.
func (m *machine) short(p place) string {
	if rel, ok := m.inProject(p.target); ok && rel != "" {
		return brief(rel)
	}
	for _, home := range m.homes {
		if rel, ok := m.below(home, p.target); ok {
			return brief(path.Join("~", rel))
		}
	}
	return brief(p.target)
}
