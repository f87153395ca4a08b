package model

import (
	"path"
	"slices"
	"strings"
)

// System is an operating system, as far as its paths go. Its methods do what those of path/filepath do on that system,
// whichever one the program runs on, so that the rules of all three can be tested on any machine.
type System uint8

// The systems. Linux stands for every Unix but macOS.
const (
	Linux System = iota
	MacOS
	Windows
)

// pathRules is how a system spells and compares paths.
type pathRules struct {
	separator string
	// drives reports that an absolute path starts with a drive, C:, or a network share, \\host\share.
	drives bool
	// ignoresCase describes the system's default file system.
	ignoresCase bool
	// private holds the top-level folders that are links to their namesakes in /private.
	private []string
}

var systems = [...]pathRules{
	Linux:   {separator: "/"},
	MacOS:   {separator: "/", ignoresCase: true, private: []string{"etc", "tmp", "var"}},
	Windows: {separator: `\`, ignoresCase: true, drives: true},
}

// SystemOf returns the system that a value of runtime.GOOS names.
func SystemOf(goos string) System {
	switch goos {
	case "darwin":
		return MacOS
	case "windows":
		return Windows
	}
	return Linux
}

// IgnoresCase reports whether .ENV and .env are one file on the system's default file system.
func (s System) IgnoresCase() bool { return systems[s].ignoresCase }

// Separator returns what the system writes between the names of a path.
func (s System) Separator() string { return systems[s].separator }

// ToSlash replaces each of the system's separators with a slash.
func (s System) ToSlash(p string) string { return strings.ReplaceAll(p, s.Separator(), "/") }

// FromSlash replaces each slash with the system's separator.
func (s System) FromSlash(p string) string { return strings.ReplaceAll(p, "/", s.Separator()) }

// cutVolume returns a path's drive or network share, which may be empty, and the rest. Both are written with slashes.
func (s System) cutVolume(p string) (volume, rest string) {
	p = s.ToSlash(p)
	switch {
	case !systems[s].drives || len(p) < 2:
	case p[1] == ':' && isASCIILetter(p[0]):
		return p[:2], p[2:]
	case strings.HasPrefix(p, "//"):
		if names := strings.SplitN(p[2:], "/", 3); len(names) > 1 && names[0] != "" && names[1] != "" {
			volume = "//" + names[0] + "/" + names[1]
			return volume, "/" + strings.TrimPrefix(p[len(volume):], "/")
		}
	}
	return "", p
}

func isASCIILetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// IsAbs reports whether a path is absolute. On Windows it needs a drive or a network share.
func (s System) IsAbs(p string) bool {
	volume, rest := s.cutVolume(p)
	return strings.HasPrefix(rest, "/") && (volume != "") == systems[s].drives
}

// Clean returns the shortest spelling of a path, with the system's separators.
func (s System) Clean(p string) string {
	volume, rest := s.cutVolume(p)
	return s.FromSlash(volume + path.Clean(rest))
}

// Join joins the elements that are not empty, and cleans the result. It returns "" if there are none.
func (s System) Join(elements ...string) string {
	if !systems[s].drives {
		return path.Join(elements...)
	}
	first := slices.IndexFunc(elements, func(e string) bool { return e != "" })
	if first < 0 {
		return ""
	}
	volume, rest := s.cutVolume(elements[first])
	return s.FromSlash(volume + path.Join(rest, s.ToSlash(strings.Join(elements[first+1:], "/"))))
}

// Split cuts a path after its last separator.
func (s System) Split(p string) (dir, name string) {
	i := strings.LastIndexAny(p, "/"+s.Separator()) + 1
	return p[:i], p[i:]
}

// Dir returns all but the last name of a path. The Dir of a root is that root.
func (s System) Dir(p string) string {
	volume, rest := s.cutVolume(p)
	return s.FromSlash(volume + path.Dir(rest))
}

// Base returns the last name of a path.
func (s System) Base(p string) string {
	_, rest := s.cutVolume(p)
	return s.FromSlash(path.Base(rest))
}

// IsRoot reports whether a path is the top of a file system: / or C:\.
func (s System) IsRoot(p string) bool {
	_, rest := s.cutVolume(p)
	return path.Clean(rest) == "/"
}

// Posix writes a path as permission rules and Git Bash do: C:\Users is /c/Users.
func (s System) Posix(p string) string {
	volume, rest := s.cutVolume(p)
	if strings.HasSuffix(volume, ":") {
		return "/" + strings.ToLower(volume[:1]) + rest
	}
	return volume + rest
}

// FromPosix undoes Posix: on Windows, /c/Users is C:\Users.
func (s System) FromPosix(p string) string {
	if systems[s].drives && len(p) > 1 && p[0] == '/' && isASCIILetter(p[1]) && (len(p) == 2 || p[2] == '/') {
		p = strings.ToUpper(p[1:2]) + ":/" + strings.TrimPrefix(p[2:], "/")
	}
	return s.FromSlash(p)
}

// Public returns the usual spelling of a clean path: on macOS, /tmp/x for /private/tmp/x.
func (s System) Public(p string) string {
	const prefix = "/private/"
	if len(systems[s].private) == 0 || len(p) < len(prefix) || !strings.EqualFold(p[:len(prefix)], prefix) {
		return p
	}
	top, _, _ := strings.Cut(p[len(prefix):], "/")
	if slices.Contains(systems[s].private, strings.ToLower(top)) {
		return p[len(prefix)-1:]
	}
	return p
}

// Private undoes Public: on macOS, it returns /private/tmp/x for /tmp/x.
func (s System) Private(p string) string {
	if private := "/private" + p; len(systems[s].private) > 0 && s.Public(private) == p {
		return private
	}
	return p
}

// Fold returns a name or a path in lower case if the system ignores case, and otherwise as it is.
func (s System) Fold(name string) string {
	if s.IgnoresCase() {
		return strings.ToLower(name)
	}
	return name
}

// Key returns a text that is equal for all spellings of one path, to compare or to use in a map. It follows no link
// but those of macOS into /private.
func (s System) Key(p string) string { return s.Fold(s.Public(s.Clean(p))) }

// Same reports whether two paths have the same Key.
func (s System) Same(a, b string) bool { return a == b || s.Key(a) == s.Key(b) }

// Below returns p relative to dir, if p is dir (then ".") or lies inside it. It compares as Key does.
func (s System) Below(dir, p string) (rel string, ok bool) {
	if dir == "" {
		return "", false
	}
	dir, p = s.Clean(dir), s.Clean(p)
	if rel, ok := s.cutFolder(dir, p); ok {
		return rel, true
	}
	return s.cutFolder(s.Public(dir), s.Public(p))
}

// Contains reports whether p is dir or lies inside it. Both must be clean, which makes it faster than Below.
func (s System) Contains(dir, p string) bool {
	_, ok := s.cutFolder(s.Public(dir), s.Public(p))
	return ok
}

// cutFolder is Below for clean paths, with no regard to links.
func (s System) cutFolder(dir, p string) (rel string, ok bool) {
	separator := s.Separator()
	if dir == "." {
		first, _, _ := strings.Cut(p, separator)
		return p, first != ".." && first != "" && !s.IsAbs(p)
	}
	dir = strings.TrimSuffix(dir, separator)
	if len(p) < len(dir) || s.Fold(p[:len(dir)]) != s.Fold(dir) {
		return "", false
	}
	if rest := p[len(dir):]; rest != "" && rest != separator {
		return strings.CutPrefix(rest, separator)
	}
	return ".", true
}
