package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// sandbox holds what the sandbox's settings mean for a verdict. See https://code.claude.com/docs/en/sandboxing.
type sandbox struct {
	on, autoAllow, mayLeave bool
	excluded                []exclusion
}

type exclusion struct {
	model.Entry
	pattern.Command
}

func newSandbox(s *model.Settings) sandbox {
	// Native Windows has no sandbox.
	box := sandbox{on: s.On(model.SandboxEnabled) && s.Places.System != model.Windows}
	if !box.on {
		return box
	}
	box.autoAllow = s.On(model.SandboxAutoAllow) && s.Switch(model.VarScrub) == nil
	box.mayLeave = s.On(model.SandboxAllowUnsandboxed)
	for _, e := range s.Active(model.ExcludedCommand) {
		box.excluded = append(box.excluded, exclusion{e, pattern.NewCommand(e.Text)})
	}
	return box
}

func (j *judgement) sandboxed() bool {
	return j.sandbox.on && j.req.line != nil && !j.leavesSandbox() && j.exclusion() == nil
}

// leavesSandbox reports whether the call asks to run outside the sandbox.
func (j *judgement) leavesSandbox() bool {
	if !j.sandbox.mayLeave || j.req.line == nil {
		return false
	}
	leaves, _ := j.req.field("dangerouslyDisableSandbox")
	return leaves == "true" && j.exclusion() == nil
}

// exclusion returns an excludedCommands entry that makes the line run outside the sandbox, or nil. Every command of the
// line must match an entry, and none may be nested, redirected or in a compound statement.
func (j *judgement) exclusion() (found *exclusion) {
	if j.req.line.Compound {
		return nil
	}
	for i := range j.req.parts {
		p := &j.req.parts[i]
		if found = j.excluding(p); found == nil || p.Nested || len(p.Redirects) > 0 {
			return nil
		}
	}
	return found
}

func (e *Engine) excluding(p *part) *exclusion {
	for i, x := range e.sandbox.excluded {
		if slices.ContainsFunc(p.ExclusionForms(), x.Match) {
			return &e.sandbox.excluded[i]
		}
	}
	return nil
}

// mayAutoAllow reports whether the sandbox's auto-allow can apply to the call.
func (j *judgement) mayAutoAllow() bool {
	return j.sandbox.autoAllow && !j.auto && j.mode != model.ModePlan && j.mode != model.ModeBypass && j.sandboxed()
}

func (j *judgement) autoAllowed() (ruling, bool) {
	if !j.mayAutoAllow() || j.autoAllowObstacle() != "" {
		return ruling{}, false
	}
	return allowed("The command runs in the sandbox, where " + string(model.SandboxAutoAllow) + " allows it."), true
}

// autoAllowObstacle names what keeps the sandbox from auto-allowing the line, as a noun phrase.
func (j *judgement) autoAllowObstacle() string {
	if j.req.line.AutoAllowObstacle != "" || j.req.line.Dynamic {
		return j.req.line.AutoAllowObstacle
	}
	moved := false
	for i := range j.req.parts {
		p := &j.req.parts[i]
		if word := p.Assignment(); word != "" {
			return "`" + word + "`, which is shaped like an assignment"
		} else if moved && (p.Runs("rm") || p.Runs("rmdir")) {
			return "a removal after cd"
		}
		moved = moved || p.changesDir()
	}
	return ""
}

// sandboxEffect explains why the line was not sandboxed or not auto-allowed, where the user might expect it to be.
// Otherwise it returns "".
func (j *judgement) sandboxEffect(r ruling) string {
	switch {
	case !j.sandbox.on || j.req.line == nil || r.verdict == model.VerdictDeny:
		return ""
	case j.leavesSandbox():
		return "The call runs outside the sandbox, by dangerouslyDisableSandbox."
	case j.exclusion() != nil:
		return "The excluded command " + j.exclusion().Text + " takes the line out of the sandbox."
	case j.mayAutoAllow() && r.verdict == "":
		return "The sandbox's auto-allow does not apply to a line that has " + j.autoAllowObstacle() + "."
	}
	return ""
}

// exclusionMisses adds the excluded commands that seem meant for a line which still runs in the sandbox.
func (j *judgement) exclusionMisses(m *misses) {
	if !j.sandboxed() {
		return
	}
	for i := range j.req.parts {
		p := &j.req.parts[i]
		if x := j.excluding(p); x != nil {
			m.note(&x.Entry, "matches, but a line stays in the sandbox unless all of it is excluded and has no redirection.")
			continue
		}
		for k, x := range j.sandbox.excluded {
			if x.Kind == pattern.Exact && strings.HasPrefix(p.Text, x.Text+" ") {
				m.note(
					&j.sandbox.excluded[k].Entry,
					"matches only the bare command, so this one stays in the sandbox; write `"+x.Text+" *`.",
				)
			}
		}
	}
}
