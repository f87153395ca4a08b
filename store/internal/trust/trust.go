// Package trust reads one thing from Claude Code's .claude.json: the folders that it knows, and whether the user
// accepted the trust dialog of each. The file also holds account data and can be many megabytes, so it is skimmed, and
// nothing else of it is kept.
package trust

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"permtui/store/internal/files"
)

// Record is the trust of every folder. It reads its file only when that has changed, and is safe for concurrent use.
type Record struct {
	// File is the path of .claude.json.
	File string

	mu      sync.Mutex
	stamp   string
	folders map[string]bool
}

// Accepted reports whether the folder is trusted.
func (r *Record) Accepted(folder string) bool { return r.read()[folder] }

// Folders returns the folders that Claude Code knows, trusted or not, in order.
func (r *Record) Folders() []string { return slices.Sorted(maps.Keys(r.read())) }

func (r *Record) read() map[string]bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if stamp := files.Stamp(r.File); stamp != r.stamp {
		r.stamp, r.folders = stamp, nil
		if f, err := files.Open(r.File); err == nil {
			defer f.Close()
			r.folders = skim(f, "projects", "hasTrustDialogAccepted")
		}
	}
	return r.folders
}

// skim returns the keys of the top-level object called table, each with whether its field is true. It checks no syntax.
func skim(r io.Reader, table, field string) map[string]bool {
	const inTable, inFolder, inField = 1, 2, 3
	in := bufio.NewReaderSize(r, 64<<10)
	folders := map[string]bool{}
	// The outermost `matched` of the `depth` open containers have reached a key on the way to a field.
	depth, matched := 0, 0
	var literal []byte
	var folder string
	for {
		c, err := in.ReadByte()
		switch {
		case err != nil:
			return folders
		case c == '"':
			literal = readString(in, literal[:0])
		case c == ':' && depth == matched+1 && depth <= inField:
			key := unquote(literal)
			if depth == inFolder {
				folder = filepath.FromSlash(key)
				folders[folder] = false
			}
			if depth == inFolder || depth == inTable && key == table || depth == inField && key == field {
				matched++
			}
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
			matched = max(min(matched, depth), 0)
		case c == ',' && matched == depth && depth > 0:
			matched--
		case c == 't' && matched == inField && depth == matched:
			folders[folder] = true
		}
	}
}

// readString reads the rest of a string literal, and appends all of it to buf unless it is too long to be a path.
func readString(in *bufio.Reader, buf []byte) []byte {
	const longest = 16 << 10
	buf = append(buf, '"')
	backslashes := 0
	for {
		chunk, err := in.ReadSlice('"')
		if len(buf)+len(chunk) <= longest {
			buf = append(buf, chunk...)
		}
		body := bytes.TrimSuffix(chunk, []byte(`"`))
		if rest := bytes.TrimRight(body, `\`); len(rest) > 0 {
			backslashes = len(body) - len(rest)
		} else {
			backslashes += len(body)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil || backslashes%2 == 0:
			return buf
		default:
			backslashes = 0
		}
	}
}

// unquote returns the text of a string literal, or "" if it is none.
func unquote(literal []byte) string {
	if !bytes.ContainsRune(literal, '\\') {
		return string(bytes.Trim(literal, `"`))
	}
	var text string
	_ = json.Unmarshal(literal, &text)
	return text
}
