package lint_test

import (
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

func TestBackslashesAfterATildeWorkOnlyOnWindows(t *testing.T) {
	for system, want := range map[model.System]int{model.Linux: 1, model.MacOS: 1, model.Windows: 0} {
		s := modeltest.Settings(`deny Read(~\.ssh\**)`)
		s.Places.System = system
		if findings := lint.Check(s, model.EmptyDisk{}); len(findings) != want {
			t.Errorf("system %d: got %+v", system, findings)
		}
	}
}
