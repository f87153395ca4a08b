// Package document reads the files other than settings that declare hooks, tools and MCP servers: JSON, and Markdown
// with front matter. Both become a jsontree.
package document

import (
	"bytes"
	"errors"
	"fmt"

	"permtui/model"
	"permtui/model/jsontree"
)

// maxNodes bounds the tree of front matter, which YAML's aliases could otherwise make huge.
const maxNodes = 200_000

// ErrTooLarge is the error for a document that is past the limits on nesting or values.
var ErrTooLarge = errors.New("it nests deeper, or holds more values, than permtui's limit")

// JSON reads a file's bytes. An empty file is nil.
func JSON(data []byte) (*jsontree.Node, error) {
	text, err := model.Decode(data)
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return nil, err
	}
	root, err := jsontree.Parse(text)
	if refused, ok := errors.AsType[*jsontree.Error](err); ok {
		if refused.OverLimit {
			return nil, ErrTooLarge
		}
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:refused.Offset], []byte("\n")), err)
	}
	return root, nil
}
