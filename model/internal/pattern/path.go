package pattern

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Anchor names the folder that a path pattern starts at.
type Anchor int

// The anchors.
const (
	// AtCwd is the working directory: "p" or "./p". Deny and ask rules start at each additional directory too.
	AtCwd Anchor = iota
	// AtSettings is the folder that belongs to the rule's scope: "/p".
	AtSettings
	// AtHome is the home folder: "~/p".
	AtHome
	// AtRoot is the root of the file system: "//p".
	AtRoot
)

// AnyFolders is the segment that stands for any number of folders.
const AnyFolders = "**"

// Path is the specifier of a Read or Edit rule: an anchor and a gitignore pattern.
// See https://git-scm.com/docs/gitignore#_pattern_format.
type Path struct {
	Anchor Anchor
	// Negated marks "!p", which undoes earlier patterns of the same list and scope. It always starts at the working
	// directory: "!/p" is p directly in it, and "!./p" and "!~/p" name folders called "." and "~".
	Negated bool
	// Segments holds the names below the anchor, as written. A pattern that matches at any depth starts with
	// AnyFolders. A final "/**" is dropped, since a match on a folder covers all that is in it.
	Segments []string
	// Contents marks a final "/**".
	Contents bool
	// DirOnly marks a final slash: the pattern matches what is in the folder, and no file of that name.
	DirOnly bool
	// WindowsOnly marks a pattern that starts with ~\ and has backslashes between its names. It matches nothing on
	// other systems. Covers does not check that, so its caller must.
	WindowsOnly bool

	folded []string
}

// NewPath compiles a specifier. Restrictive is true for deny and ask rules, in which "name/**" matches at any depth.
func NewPath(specifier string, restrictive bool) Path {
	var p Path
	text := strings.TrimRight(Unescape(specifier), " ")
	text, p.Negated = strings.CutPrefix(text, "!")
	switch {
	case p.Negated:
	case strings.HasPrefix(text, `~\`):
		p.Anchor, p.WindowsOnly, text = AtHome, true, strings.ReplaceAll(text[1:], `\`, "/")
	case strings.HasPrefix(text, "//"):
		p.Anchor, text = AtRoot, text[1:]
	case strings.HasPrefix(text, "~/"):
		p.Anchor, text = AtHome, text[1:]
	case strings.HasPrefix(text, "/"):
		p.Anchor = AtSettings
	default:
		text = strings.TrimPrefix(text, "./")
	}
	text, p.Contents = strings.CutSuffix(text, "/**")
	text, p.DirOnly = strings.CutSuffix(text, "/")
	p.Segments = strings.FieldsFunc(text, func(r rune) bool { return r == '/' })
	switch {
	case len(p.Segments) == 0 && p.Contents:
		p.Segments = []string{AnyFolders}
	case len(p.Segments) == 1 && !strings.Contains(text, "/") && text != AnyFolders && (restrictive || !p.Contents):
		p.Segments = []string{AnyFolders, text}
	}
	p.folded = make([]string, len(p.Segments))
	for i, segment := range p.Segments {
		p.folded[i] = fold(segment)
	}
	return p
}

var classes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\.|\[(?:\\.|[^\]\\])+\]|[^\\\[]+`) })

// fold converts a segment to lower case and to the syntax of path.Match. In Claude Code neither ! nor ^ negates a
// character class, and a hyphen that is not part of a range is literal.
func fold(segment string) string {
	if !strings.Contains(segment, "[") {
		return strings.ToLower(segment)
	}
	return classes().ReplaceAllStringFunc(segment, func(piece string) string {
		if piece[0] != '[' {
			return strings.ToLower(piece)
		}
		class, rest := "", []rune(piece[1:len(piece)-1])
		next := func() (r rune) {
			if rest[0] == '\\' {
				rest = rest[1:]
			}
			r, rest = rest[0], rest[1:]
			return r
		}
		for len(rest) > 0 {
			from := next()
			to := from
			if len(rest) > 1 && rest[0] == '-' {
				rest = rest[1:]
				to = next()
			}
			class += fmt.Sprintf(`\%c-\%c`, from, to)
			if from == to || from <= 'Z' && to >= 'A' {
				if from != to {
					from, to = max(from, 'A'), min(to, 'Z')
				}
				class += strings.ToLower(fmt.Sprintf(`\%c-\%c`, from, to))
			}
		}
		return "[" + class + "]"
	})
}

// Fixed returns the leading segments that hold no wildcard or escape.
func (p Path) Fixed() []string {
	if i := slices.IndexFunc(p.Segments, IsGlob); i >= 0 {
		return p.Segments[:i]
	}
	return p.Segments
}

// IsGlob reports whether a segment holds a wildcard or an escape.
func IsGlob(segment string) bool { return strings.ContainsAny(segment, `*?[\`) }

// Names splits a slash-separated path into the form that Covers and MatchesAt take.
func Names(file string) []string {
	return strings.FieldsFunc(strings.ToLower(file), func(r rune) bool { return r == '/' })
}

// Match reports whether the pattern matches a path relative to its anchor, or a folder above that path. It ignores
// case and negation.
func (p Path) Match(relative string) bool { return p.Covers(Names(relative)) }

// Covers is Match for a path that Names has split.
func (p Path) Covers(names []string) bool {
	if p.DirOnly && len(names) > 0 {
		names = names[:len(names)-1]
	}
	return p.match(names, true)
}

// MatchesAt reports whether the pattern matches exactly the first depth names of a path.
func (p Path) MatchesAt(names []string, depth int) bool {
	return (!p.DirOnly || depth < len(names)) && p.match(names[:depth], false)
}

// match compares segments with names. On a mismatch it backtracks only to the latest AnyFolders, which is enough.
func (p Path) match(names []string, orAbove bool) bool {
	if len(p.folded) == 0 || len(names) == 0 {
		return false
	}
	s, n, starS, starN := 0, 0, -1, 0
	for n < len(names) {
		switch {
		case s == len(p.folded) && (orAbove || p.folded[s-1] == AnyFolders):
			return true
		case s < len(p.folded) && p.folded[s] == AnyFolders && s < len(p.folded)-1:
			starS, starN = s, n
			s++
		case s < len(p.folded) && matchName(p.folded[s], names[n]):
			s, n = s+1, n+1
		case starS < 0:
			return false
		default:
			starN++
			s, n = starS+1, starN
		}
	}
	return s == len(p.folded)
}

func matchName(segment, name string) bool {
	if !IsGlob(segment) {
		return segment == name
	}
	ok, _ := path.Match(segment, name) // A pattern with an unclosed class matches nothing.
	return ok
}

// EscapePath writes a path so that a pattern matches it literally.
func EscapePath(file string) string {
	var b strings.Builder
	for _, r := range file {
		if strings.ContainsRune(`*?[]\`, r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
