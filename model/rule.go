package model

import (
	"fmt"
	"strings"
	"unicode"
)

// Rule is an entry of the allow, ask or deny list: Tool, or Tool(Specifier).
// See https://code.claude.com/docs/en/permissions.
type Rule struct {
	Tool string
	// Specifier is the text between the parentheses, as written. It is empty in a bare rule.
	Specifier string
}

// RuleError says why Claude Code skips a rule.
type RuleError struct {
	// Offset is the byte at which the mistake is.
	Offset int
	Cause  string
}

func (e *RuleError) Error() string { return "malformed rule: " + e.Cause }

func malformed(offset int, format string, args ...any) (Rule, error) {
	return Rule{}, &RuleError{Offset: offset, Cause: fmt.Sprintf(format, args...)}
}

// ParseRule reads a rule of the given list. The error is a *RuleError.
func ParseRule(l List, text string) (Rule, error) {
	tool, rest, parens := strings.Cut(text, "(")
	end := strings.LastIndexByte(rest, ')')
	switch {
	case strings.TrimSpace(text) == "":
		return malformed(0, "the rule is empty")
	case tool == "":
		return malformed(0, "a tool name must come before the parenthesis, as in Bash(npm test)")
	case strings.Contains(tool, ")"):
		return malformed(strings.IndexByte(tool, ')'), "this parenthesis was never opened")
	case strings.ContainsFunc(tool, unicode.IsSpace):
		return malformed(
			strings.IndexFunc(tool, unicode.IsSpace),
			"a tool name has no spaces; write Tool(specifier), as in Bash(npm test)",
		)
	case parens && end < 0:
		return malformed(len(text), "the closing parenthesis is missing")
	case parens && end < len(rest)-1:
		return malformed(len(tool)+end+2, "nothing may follow the closing parenthesis")
	case parens && (end-len(strings.TrimRight(rest[:end], `\`)))%2 == 1:
		return malformed(len(tool)+end, `this backslash hides the closing parenthesis; write \\ for a backslash`)
	case parens && end == 0:
		return malformed(len(tool)+1, "the parentheses are empty; write %s alone to match every call", tool)
	case unicode.IsLower(rune(tool[0])) && !strings.Contains(tool, "_"):
		return malformed(0, "tool names start with a capital letter, as in %s", strings.ToUpper(tool[:1])+tool[1:])
	}
	if star := strings.IndexByte(tool, '*'); star >= 0 && l == Allow && !globsOneServer(tool[:star]) {
		return malformed(star, "in an allow rule, * can stand in a tool name only after mcp__server__")
	}
	return Rule{Tool: tool, Specifier: rest[:max(end, 0)]}, nil
}

func globsOneServer(beforeStar string) bool {
	server, isMCP := strings.CutPrefix(beforeStar, MCPPrefix)
	return isMCP && strings.Index(server, "__") > 0
}

// Bare reports whether the rule names a tool alone.
func (r Rule) Bare() bool { return r.Specifier == "" }

func (r Rule) String() string {
	if r.Bare() {
		return r.Tool
	}
	return r.Tool + "(" + r.Specifier + ")"
}
