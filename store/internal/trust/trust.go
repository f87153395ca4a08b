// Package trust reads one field of Claude Code's .claude.json: whether the user accepted a folder's trust dialog.
// The file also holds account data and can be many megabytes, so it is skimmed, and nothing else of it is kept.
package trust

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"sync"

	"permtui/store/internal/files"
)

// Record is the trust of one folder. It is safe for concurrent use.
type Record struct {
	// File is the path of .claude.json, and Folder the key under its "projects".
	File, Folder string

	mu       sync.Mutex
	stamp    string
	accepted bool
}

// Accepted reports whether the folder is trusted. It reads the file only if that has changed.
func (r *Record) Accepted() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if stamp := files.Stamp(r.File); stamp != r.stamp {
		r.stamp, r.accepted = stamp, false
		if f, err := files.Open(r.File); err == nil {
			defer f.Close()
			r.accepted = isTrue(f, "projects", filepath.ToSlash(r.Folder), "hasTrustDialogAccepted")
		}
	}
	return r.accepted
}

// isTrue reports whether the JSON value at a path of keys is true. It checks no syntax.
func isTrue(r io.Reader, path ...string) bool {
	in := bufio.NewReaderSize(r, 64<<10)
	// The outermost `matched` of the `depth` open containers have reached their key of the path.
	depth, matched := 0, 0
	var literal []byte
	for {
		c, err := in.ReadByte()
		switch {
		case err != nil:
			return false
		case c == '"':
			literal = readString(in, literal[:0])
		case c == ':' && depth == matched+1 && depth <= len(path) && spells(literal, path[matched]):
			matched++
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
			matched = max(min(matched, depth), 0)
		case c == ',' && matched == depth && depth > 0:
			matched--
		case c == 't' && matched == len(path) && depth == matched:
			return true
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

func spells(literal []byte, want string) bool {
	var text string
	return json.Unmarshal(literal, &text) == nil && text == want
}
