package output

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"

	"permtui/model/display"
)

// JSON writes a value as indented JSON. Control, bidirectional and other invisible characters become \u escapes, so
// the text is safe on a terminal and decodes to the same value.
func (p *Printer) JSON(value any) error {
	text, err := encodeJSON(value, "")
	if err == nil {
		p.write(text + "\n")
	}
	return err
}

// encodeJSON returns what JSON writes, without the last line end, and with a prefix on each line after the first.
func encodeJSON(value any, prefix string) (string, error) {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	safe.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if r == '\n' || !display.Hidden(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	return strings.TrimSuffix(safe.String(), "\n"), nil
}

// Map converts each item of a slice. The result is never nil, so that an empty list is [] in JSON.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
