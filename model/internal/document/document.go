// Package document reads the files other than settings that declare hooks, tools and MCP servers, or the commands that
// those run: JSON, TOML, YAML, and Markdown with front matter. Each becomes a jsontree.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"permtui/model"
	"permtui/model/jsontree"
)

const (
	// maxYAML and maxTOML bound what is given to those parsers, in bytes. TOML's has no limit of its own on nesting.
	maxYAML, maxTOML = 256 << 10, 64 << 10
	// maxNodes bounds a tree from YAML, whose aliases could otherwise make it huge.
	maxNodes = 200_000
)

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

// TOML reads a file's bytes by way of JSON, so the tree's lines are not those of the file.
func TOML(data []byte) (*jsontree.Node, error) {
	if len(data) > maxTOML {
		return nil, ErrTooLarge
	}
	var table map[string]any
	if err := toml.Unmarshal(model.Text(data), &table); err != nil {
		return nil, err
	}
	text, err := json.Marshal(table)
	if err != nil {
		return nil, err
	}
	return JSON(text)
}
