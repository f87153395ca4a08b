package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

// brief writes findings as "SEVERITY CODE [FIX]", joined by " + ". A fix is "safe", "delete", or "to" and the new text.
func brief(findings []lint.Finding) string {
	var all []string
	for _, f := range findings {
		text := fmt.Sprintf("%s %s", f.Severity, f.Code)
		if f.Fix != nil {
			switch edit := f.Fix.Change.Edits[0]; {
			case f.Fix.Safe:
				text += " safe"
			case edit.Op == model.OpRemove:
				text += " delete"
			case edit.Op == model.OpReplace:
				text += " to " + edit.NewText
			default:
				text += " " + strings.TrimSpace(string(edit.Op)+" "+edit.Text)
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, " + ")
}

// runTable checks lines of the form "ENTRY ‖ ENTRY → FINDINGS", with the findings as brief writes them.
func runTable(t *testing.T, table string, check func(*model.Settings) []lint.Finding) {
	t.Helper()
	for line := range strings.SplitSeq(strings.TrimSpace(table), "\n") {
		entries, want, _ := strings.Cut(line, " → ")
		findings := check(modeltest.Settings(strings.Split(entries, " ‖ ")...))
		if got := brief(findings); got != want {
			t.Errorf("%s\n got %s\nwant %s", entries, got, want)
		}
		for _, f := range findings {
			if f.Short == "" || !strings.HasSuffix(f.Message, ".") && !strings.HasSuffix(f.Message, "?") {
				t.Errorf("%s: unfinished words %q, %q", entries, f.Short, f.Message)
			}
		}
	}
}
