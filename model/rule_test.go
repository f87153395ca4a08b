package model_test

import (
	"errors"
	"testing"

	"permtui/model"
)

func TestParseRule(t *testing.T) {
	for text, want := range map[string]model.Rule{
		"Bash":            {Tool: "Bash"},
		`Bash(echo "(")`:  {Tool: "Bash", Specifier: `echo "("`},
		`Bash(echo \\)`:   {Tool: "Bash", Specifier: `echo \\`},
		"mcp__db__get_*":  {Tool: "mcp__db__get_*"},
		"Read( a b.txt )": {Tool: "Read", Specifier: " a b.txt "},
	} {
		if got, err := model.ParseRule(model.Allow, text); err != nil || got != want {
			t.Errorf("%q: got %+v and %v, want %+v", text, got, err, want)
		}
	}
}

func TestMalformedRulesPointAtTheMistake(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, "(ls)": 0, "bash(ls)": 0, " Bash(ls)": 0, "Bash (ls)": 4, "Bash)": 4, "Bash()": 5, "Bash(ls": 7,
		`Bash(ls\)`: 7, "Bash(ls)*": 8, "Bash(ls) ": 8, "mcp__*": 5,
	} {
		var fault *model.RuleError
		if _, err := model.ParseRule(model.Allow, text); !errors.As(err, &fault) || fault.Offset != want {
			t.Errorf("%q: got %+v, want a mistake at %d", text, fault, want)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	for _, seed := range []string{"Bash(npm *)", `Bash(a\\\)`, "mcp__a__*", "é(", "A(())"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, list := range model.RuleLists() {
			rule, err := model.ParseRule(list, text)
			var fault *model.RuleError
			if err == nil && rule.String() != text {
				t.Errorf("%q is read as %q", text, rule)
			}
			if err != nil && (!errors.As(err, &fault) || fault.Offset < 0 || fault.Offset > len(text)) {
				t.Errorf("%q: %v has no place in the text", text, err)
			}
		}
	})
}
