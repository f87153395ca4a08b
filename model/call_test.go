package model_test

import (
	"fmt"
	"testing"

	"permtui/model"
)

func TestCallText(t *testing.T) {
	for _, c := range []struct {
		call         model.Call
		text, fields string
	}{
		{model.NewCall("Bash", "a && b"), "Bash(a && b)", "[{command a && b}]"},
		{
			model.Call{Tool: "Write", Input: []byte(`{"n": [1], "content": "x", "file_path": "/a"}`)},
			"Write(/a)", "[{file_path /a} {content x} {n [1]}]",
		},
		{model.Call{Tool: "mcp__a__b", Input: []byte(`{"q":1}`)}, `mcp__a__b({"q":1})`, "[{q 1}]"},
		{model.Call{Tool: "Bash", Input: []byte(`7`)}, "Bash(7)", "[{input 7}]"},
	} {
		if text, fields := c.call.String(), fmt.Sprint(c.call.Fields()); text != c.text || fields != c.fields {
			t.Errorf("got %s and %s, want %s and %s", text, fields, c.text, c.fields)
		}
	}
}
