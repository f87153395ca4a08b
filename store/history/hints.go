package history

import "bytes"

// hints says what a line may hold. Most of a transcript is tool output that nothing here needs, so a line is decoded
// only if a search of its bytes says that it may matter.
type hints struct{ call, result, denial bool }

// hintsOf looks for "tool_use", "tool_result" and "is_error": true in one pass. It goes from underscore to underscore,
// which is fast since they are rare. A name must end in a bare quote, which text quoted inside a string does not have,
// and nothing depends on the spacing or the order of keys.
func hintsOf(line []byte) hints {
	var h hints
	failed := false
	for rest := line; ; {
		at := bytes.IndexByte(rest, '_')
		if at < 0 {
			break
		}
		switch rest = rest[at+1:]; {
		case startsWith(rest, `use"`):
			h.call = true
		case startsWith(rest, `result"`):
			h.result = true
		case startsWith(rest, `error"`):
			failed = failed || startsWith(bytes.TrimLeft(rest[len(`error"`):], ": \t"), "true")
		}
	}
	// Most failures are those of commands that ran.
	h.denial = failed && (bytes.Contains(line, []byte(`DenialKind"`)) || bytes.Contains(line, []byte(`"reject"`)) ||
		bytes.Contains(line, []byte(deniedFile)))
	return h
}

func startsWith(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func mayHoldMode(line []byte) bool { return bytes.Contains(line, []byte(`Mode"`)) }
