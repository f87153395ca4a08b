package jsontree

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Repair corrects the mistakes in JSON text that can mean only one thing: comments, trailing commas, and a comma
// missing between two lines. It reports whether the result is valid.
func Repair(text []byte) ([]byte, bool) {
	var r repairer
	for len(text) > 0 {
		size := tokenSize(text)
		if size < 0 {
			return nil, false
		}
		if token := text[:size]; isComment(token) {
			text = r.dropComment(text[size:])
		} else {
			r.write(token)
			text = text[size:]
		}
	}
	return r.out, json.Valid(r.out)
}

type repairer struct {
	out []byte
	// end is where the last token ends in out.
	end int
}

func (r *repairer) write(token []byte) {
	if isSpace(token[0]) {
		r.out = append(r.out, token...)
		return
	}
	if r.end > 0 {
		last, gap := r.out[r.end-1], r.out[r.end:]
		adjacentValues := strings.IndexByte("[{:,", last) < 0 && strings.IndexByte("]}:,", token[0]) < 0
		switch {
		case last == ',' && (token[0] == ']' || token[0] == '}'):
			r.out = slices.Delete(r.out, r.end-1, r.end)
		case adjacentValues && bytes.IndexByte(gap, '\n') >= 0:
			r.out = slices.Insert(r.out, r.end, ',')
		case adjacentValues:
			// Within a line the cause is as likely a stray quote. The space keeps the two from becoming one.
			r.out = append(r.out, ' ')
		}
	}
	r.out = append(r.out, token...)
	r.end = len(r.out)
}

// dropComment takes the space before a comment that ends its line, and the line itself if nothing else is on it.
// It is given the text after the comment, and returns what remains to be read.
func (r *repairer) dropComment(rest []byte) []byte {
	rest = bytes.TrimLeft(rest, " \t")
	nextLine, endsLine := bytes.CutPrefix(bytes.TrimPrefix(rest, []byte("\r")), []byte("\n"))
	if !endsLine {
		return rest
	}
	r.out = bytes.TrimRight(r.out, " \t")
	if len(r.out) == 0 || r.out[len(r.out)-1] == '\n' {
		return nextLine
	}
	return rest
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func isComment(text []byte) bool {
	return bytes.HasPrefix(text, []byte("//")) || bytes.HasPrefix(text, []byte("/*")) || text[0] == '#'
}

// tokenSize returns the length of the token that text starts with, or -1 if that never ends.
func tokenSize(text []byte) int {
	upTo := func(stops string) int {
		if at := bytes.IndexAny(text[1:], stops); at >= 0 {
			return at + 1
		}
		return len(text)
	}
	switch {
	case text[0] == '"':
		return stringSize(text)
	case bytes.HasPrefix(text, []byte("/*")):
		if at := bytes.Index(text[2:], []byte("*/")); at >= 0 {
			return at + len("/**/")
		}
		return -1
	case isComment(text):
		return upTo("\r\n")
	case isSpace(text[0]) || strings.IndexByte("[]{}:,", text[0]) >= 0:
		return 1
	}
	return upTo(" \t\r\n[]{}:,\"/#")
}

func stringSize(text []byte) int {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return -1
}
