package secret

import (
	"bytes"
	"encoding/json"
	"strings"
)

// MaskJSON is Mask for a valid JSON value, and returns valid JSON. Each string is masked as its decoded text would be.
// A value that is a secret only by its key, or by the array element before it, is masked whole.
func MaskJSON(data json.RawMessage) json.RawMessage {
	text := string(data)
	inContext := findSecrets(text)
	var out bytes.Buffer
	for at := 0; at < len(text); {
		token := text[at : at+tokenLength(text[at:])]
		at += len(token)
		valueEnd := at
		if token[0] == '"' {
			valueEnd--
		}
		for len(inContext) > 0 && inContext[0].end < valueEnd {
			inContext = inContext[1:]
		}
		endsInSecret := len(inContext) > 0 && inContext[0].start < valueEnd
		out.WriteString(maskToken(token, endsInSecret))
	}
	return out.Bytes()
}

// tokenLength returns the length of the string or number at the start of some JSON, or else 1.
func tokenLength(text string) int {
	if text[0] != '"' {
		return max(len(text)-len(strings.TrimLeft(text, "0123456789+-.eE")), 1)
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

func maskToken(token string, endsInSecret bool) string {
	var value string
	if token[0] == '"' && json.Unmarshal([]byte(token), &value) == nil {
		if hidden := Mask(value); hidden != value {
			var quoted strings.Builder
			encoder := json.NewEncoder(&quoted)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(hidden) // A string always encodes.
			return strings.TrimSpace(quoted.String())
		}
	}
	if endsInSecret && (token[0] == '"' || isDigit(token[len(token)-1])) {
		return `"` + masked + `"`
	}
	return token
}
