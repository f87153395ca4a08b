package rule

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// filler takes the place of a wildcard in an example.
const filler = "example"

// classes matches the character classes and other special syntax in a segment of a path pattern.
var classes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[^]]+\]|\\.|[*?]`) })

// Examples returns calls that fit the rule's pattern, the simplest first. Only the engine can say whether the rule
// really decides them, or works at all. A malformed or negated rule has none.
func (r *Rule) Examples(places *model.Places) []model.Call {
	switch {
	case r.Err != nil || r.Kind == Path && r.Path.Negated:
		return nil
	case r.Kind == Tool:
		return r.toolExamples(places)
	case r.IsParam():
		input := map[string]string{r.Param.Field: strings.Join(r.Param.Value, filler)}
		if field := model.MainField(r.Tool); field != "" && field != r.Param.Field {
			input[field] = anySubjects(r.Tool, places)[0]
		}
		data, _ := json.Marshal(input) // A map of strings always encodes.
		return []model.Call{{Tool: r.Tool, Input: data}}
	case r.Kind == Path:
		return calls(r.Tool, r.examplePaths(places))
	case r.Kind == Domain:
		return calls(r.Tool, []string{"https://" + strings.ReplaceAll(r.Domain.Host, "*", filler) + "/"})
	case r.Command.Literals == nil:
		return calls(r.Tool, []string{r.Specifier})
	}
	if stem, ok := r.Command.Stem(); ok {
		return calls(r.Tool, []string{stem, stem + " " + filler})
	}
	texts := []string{strings.Join(r.Command.Literals, filler)}
	short := strings.Join(r.Command.Literals, "")
	if short != texts[0] && short == strings.Join(strings.Fields(short), " ") {
		texts = slices.Insert(texts, 0, short)
	}
	return calls(r.Tool, texts)
}

func calls(tool string, subjects []string) []model.Call {
	made := make([]model.Call, len(subjects))
	for i, subject := range subjects {
		made[i] = model.NewCall(tool, subject)
	}
	return made
}

func (r *Rule) toolExamples(places *model.Places) []model.Call {
	tools := slices.DeleteFunc(slices.Clone(model.Tools()), func(name string) bool { return !r.Name.Match(name) })
	if len(tools) == 0 {
		name := strings.Join(r.Name.Name, filler)
		if strings.HasPrefix(name, model.MCPPrefix) && strings.Count(name, "__") == 1 {
			name += "__" + filler
		}
		tools = []string{name}
	}
	var made []model.Call
	for _, tool := range tools {
		made = append(made, calls(tool, anySubjects(tool, places))...)
	}
	return made
}

// anySubjects returns example subjects for a tool. The first is one that needs a rule in most modes.
func anySubjects(tool string, places *model.Places) []string {
	switch field := model.MainField(tool); {
	case field == "command":
		return []string{"curl https://example.com"}
	case field == "url":
		return []string{"https://example.com/"}
	case strings.HasSuffix(field, "path"):
		return []string{places.System.Join(places.Home, filler), places.System.Join(places.Cwd, filler)}
	}
	return []string{filler}
}

// examplePaths returns paths that match the pattern, with zero folders and with one for each "**", and a file inside
// the match.
func (r *Rule) examplePaths(places *model.Places) []string {
	var paths []string
	for _, folders := range []string{"", filler} {
		path := r.Start(places)
		for i, segment := range r.Path.Segments {
			if segment == pattern.AnyFolders && i < len(r.Path.Segments)-1 {
				path = places.System.Join(path, folders)
			} else {
				path = places.System.Join(path, exampleName(segment))
			}
		}
		if r.Path.Anchor == pattern.AtRoot {
			path = places.System.FromPosix(places.System.ToSlash(path))
		}
		if !r.Path.DirOnly &&
			(!r.Path.Contents || len(r.Path.Fixed()) == 0 && r.Path.Covers([]string{filler})) {
			paths = append(paths, path)
		} else {
			paths = append(paths, places.System.Join(path, filler))
		}
	}
	return slices.Compact(paths)
}

func exampleName(segment string) string {
	for strings.Contains(segment, "**") {
		segment = strings.ReplaceAll(segment, "**", "*")
	}
	return classes().ReplaceAllStringFunc(segment, func(class string) string {
		switch {
		case class == "*":
			return filler
		case class == "?":
			return "x"
		case class[0] == '\\':
			return class[1:]
		case class[1] == '!' || class[1] == '^':
			return "_"
		}
		return string([]rune(class)[1])
	})
}
