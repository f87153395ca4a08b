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

// repair returns the repaired bytes of an invalid file. It reports false unless every mistake had only one possible fix
// and the result is valid.
func repair(src source, data []byte) ([]byte, bool) {
	text, ok := jsontree.Repair(model.Text(data))
	text = model.RepairValues(text)
	return text, ok && model.ParseFile(src.scope, src.path, text).Invalid == nil
}
