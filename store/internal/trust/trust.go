// Package trust reads names from Claude Code's .claude.json: the folders that it knows, whether the user accepted the
// trust dialog of each, and the MCP servers. The file also holds account data and the servers' secrets, and can be many
// megabytes, so it is scanned as a stream, and nothing else of it is kept.
package trust

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	"permtui/model"
	"permtui/store/internal/files"
)

// Record is the trust of every folder. It reads its file only when that has changed, and is safe for concurrent use.
type Record struct {
	// File is the path of .claude.json.
	File string
	// System says which spellings name one folder, as c:/shop and C:\shop do on Windows.
	System model.System

	mu    sync.Mutex
	stamp string
	names
}

type names struct {
	// folders maps each folder's System.Key to its first spelling, and trusted holds the keys of the trusted ones.
	folders map[string]string
	trusted map[string]bool
	servers []string
	// err is the system error that kept the file from being read to its end.
	err error
}

// Servers returns the names of the user's MCP servers, those of single projects too.
func (r *Record) Servers() []string { return r.read().servers }

// Accepted reports whether the folder is trusted. The error is a system error that leaves the answer unknown.
func (r *Record) Accepted(folder string) (accepted bool, err error) {
	found := r.read()
	return found.trusted[r.System.Key(folder)], found.err
}

// Folders returns the folders that Claude Code knows, trusted or not, in order. It fails as Accepted does.
func (r *Record) Folders() ([]string, error) {
	found := r.read()
	return slices.Sorted(maps.Values(found.folders)), found.err
}

func (r *Record) read() names {
	r.mu.Lock()
	defer r.mu.Unlock()
	if stamp := files.Stamp(r.File); stamp != r.stamp {
		r.stamp, r.names = stamp, names{}
		f, err := files.Open(r.File)
		if err == nil {
			defer f.Close()
			r.names = skim(f, r.System)
		} else if files.IsSystemError(err) {
			r.err = err
		}
		if r.err != nil {
			r.stamp = "" // The next call tries again.
		}
	}
	return r.names
}

// skim finds the names in a file. It checks no syntax.
func skim(r io.Reader, system model.System) names {
	const servers = "mcpServers"
	in, found := bufio.NewReaderSize(r, 64<<10), names{folders: map[string]string{}, trusted: map[string]bool{}}
	// path holds the key that each of the outermost open containers has reached. The first is unused.
	var path [5]string
	var literal []byte
	for depth := 0; ; {
		c, err := in.ReadByte()
		inProjects := path[1] == "projects"
		switch {
		case errors.Is(err, io.EOF):
			return found
		case err != nil:
			return names{err: files.Cause(err)}
		case c == '"':
			if literal, err = readString(in, literal[:0]); err != nil && !errors.Is(err, io.EOF) {
				return names{err: files.Cause(err)}
			}
		case c == '{' || c == '[':
			depth++
			if depth < len(path) {
				path[depth] = ""
			}
		case c == '}' || c == ']':
			depth = max(depth-1, 0)
		case c == 't' && depth == 3 && inProjects && path[3] == "hasTrustDialogAccepted":
			found.trusted[system.Key(path[2])] = true
		case c != ':':
		case depth == 2 && path[1] == servers, depth == 4 && inProjects && path[3] == servers:
			found.servers = append(found.servers, unquote(literal))
		case depth == 1, depth == 3 && inProjects:
			path[depth] = unquote(literal)
		case depth == 2 && inProjects:
			path[2] = unquote(literal)
			if key := system.Key(path[2]); found.folders[key] == "" {
				found.folders[key] = system.FromSlash(path[2])
			}
		}
	}
}

// readString reads the rest of a string literal, and appends all of it to buf unless it is too long to be a path.
func readString(in *bufio.Reader, buf []byte) ([]byte, error) {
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
			return buf, err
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
