package store

import (
	"bytes"

	"permtui/model"
	"permtui/model/jsontree"
)

func hasByteOrderMark(data []byte) bool {
	start := data[:min(len(data), 4)]
	return !bytes.Equal(model.Text(start), start)
}

// repair returns the bytes of a void file once mended, and whether that is certain and makes Claude Code read it.
func repair(src source, data []byte) ([]byte, bool) {
	text, ok := jsontree.Repair(model.Text(data))
	text = model.RepairValues(text)
	return text, ok && model.ParseFile(src.scope, src.path, text).Void == nil
}
