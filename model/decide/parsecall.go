package decide

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/model"
)

// ParseCall reads a call as a person types it:
//
//	npm test               a command
//	src/main.go, ~/.ssh    a path to read
//	https://example.com    a URL to fetch
//	Edit src/main.go       a tool and its subject
//	Edit(src/main.go)      the same
//	mcp__github__get_issue a tool alone
//	Agent {"model":"opus"} a tool and its whole input
func ParseCall(text string, places model.Places) (model.Call, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return model.Call{}, errors.New("type a command, a path, a URL or a tool")
	}
	tool, rest := text, ""
	if end := strings.IndexAny(text, " ({"); end >= 0 {
		tool, rest = text[:end], strings.TrimSpace(text[end:])
	}
	switch {
	case isMCP(tool) || slices.Contains(model.Tools(), model.CurrentName(tool)):
		return toolCall(tool, rest, places)
	case rest == "" && (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")):
		return model.NewCall(toolWebFetch, text), nil
	case rest == "" && looksLikeFile(places.System, text):
		return toolCall(toolRead, text, places)
	}
	return model.NewCall(toolBash, text), nil
}

// looksLikeFile tells a path to read from the name of a program or a script to run.
func looksLikeFile(system model.System, word string) bool {
	dir, name := path.Split(system.ToSlash(word))
	extension := path.Ext(name)
	runs := extension == ".sh" || extension == "" && (dir == "./" || strings.HasSuffix(dir, "bin/")) && name != ""
	return !runs && strings.ContainsAny(word, `/.~\`) && !strings.ContainsAny(word, ";|&<>$`")
}

func toolCall(tool, rest string, places model.Places) (model.Call, error) {
	if strings.HasPrefix(rest, "{") {
		if err := json.Unmarshal([]byte(rest), new(map[string]json.RawMessage)); err != nil {
			return model.Call{}, fmt.Errorf("the input of %s is not a JSON object: %w", tool, err)
		}
		return model.Call{Tool: tool, Input: json.RawMessage(rest)}, nil
	}
	if inner, ok := strings.CutPrefix(rest, "("); ok {
		rest = strings.TrimSuffix(inner, ")")
	}
	switch field := model.MainField(tool); {
	case field == "" && rest != "":
		return model.Call{}, fmt.Errorf(`give the input of %s as JSON, as in %s {"name": "value"}`, tool, tool)
	case rest == "" && (field == "command" || field == "url" || strings.HasSuffix(field, "_path")):
		return model.Call{}, fmt.Errorf("type the %s after %s", strings.ReplaceAll(field, "_", " "), tool)
	case strings.HasSuffix(field, "path"):
		rest = places.Expand(rest)
	case field == "url" && !strings.Contains(rest, "://"):
		rest = "https://" + strings.TrimPrefix(rest, "domain:")
	}
	return model.NewCall(tool, rest), nil
}
