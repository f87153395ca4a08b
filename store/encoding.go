package store

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"permtui/model"
	"permtui/store/internal/jsonedit"
)

// decode returns a file's text. Unlike model.Decode it also reads UTF-16BE, for the sake of its repair.
func decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // The decoders replace what is invalid.
	return text
}

func hasByteOrderMark(data []byte) bool {
	start := data[:min(len(data), 4)]
	return !bytes.Equal(decode(start), start)
}

// repair returns the bytes of a void file once mended, and whether that is certain and makes Claude Code read it.
func repair(src source, data []byte) ([]byte, bool) {
	text, ok := jsonedit.Repair(decode(data))
	text = model.RepairValues(text)
	return text, ok && model.ParseFile(src.scope, src.path, text).Void == nil
}
