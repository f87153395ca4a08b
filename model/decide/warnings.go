package decide

import (
	"regexp"
	"slices"

	"permtui/model"
	"permtui/model/kind"
)

// Warnings returns, as sentences, the warnings that Claude Code shows when it prompts for a call. An answer from a hook
// skips all of them, so every one is checked, and not only the one that would decide the verdict.
func (e *Engine) Warnings(call model.Call) []string {
	req := e.request(call)
	var warnings []string
	warn := func(text string) {
		if text != "" && !slices.Contains(warnings, text) {
			warnings = append(warnings, text)
		}
	}
	if p, what := e.criticalRemoval(req, true); p != nil {
		warn("This is a critical removal: it could delete " + what + ".")
	}
	if req.file != nil {
		warn(e.writeWarning(req.file))
	}
	for i := range req.parts {
		for _, a := range req.parts[i].accesses {
			warn(e.writeWarning(&a))
		}
	}
	if req.file == nil && len(warnings) == 0 && e.mayChangeSettings(req) {
		warn("This may change a settings file, or another that decides what runs without asking.")
	}
	for _, entry := range e.Matches(call) {
		if entry.List == model.Ask && entry.Scope == model.Managed {
			warn("Your organisation requires a person's answer here, by the managed ask rule " + entry.Text + ".")
		}
	}
	if outside, _ := req.field("dangerouslyDisableSandbox"); outside == "true" || req.tool == "SandboxNetworkAccess" {
		warn("This leaves the sandbox, whose limits on files and the network will not hold.")
	}
	return warnings
}

func (e *Engine) writeWarning(a *access) string {
	if !a.writes {
		return ""
	}
	places := e.settings.Places
	for _, path := range a.paths {
		isFile := func(f model.File) bool { return e.isFile(f, path) }
		if slices.ContainsFunc(e.settings.Files, isFile) || settingsName.MatchString(path) {
			return "This changes the settings file " + places.Tilde(path) + ", which decides what Claude may do."
		}
	}
	for _, path := range a.paths {
		name := e.protectedName(path)
		if _, own := e.system.Below(places.ConfigDir, path); own && name == "" {
			name = places.Tilde(places.ConfigDir)
		}
		if name != "" {
			return "This writes to " + name + ", a protected path: files there can run later without a prompt."
		}
	}
	return ""
}

var settingsName = regexp.MustCompile(
	`(?i)\.claude[/\\]settings(\.local)?\.json|\.claude\.json|managed-settings\.(json|d)`,
)

// mayChangeSettings reports whether a call may change a settings file although the engine cannot tell which files it
// uses, as with an inline script.
func (e *Engine) mayChangeSettings(req *request) bool {
	if req.line == nil && req.tool != toolPowerShell {
		return false
	}
	report := e.inspected(req)
	return report.Has(kind.Self) || report.Has(kind.Unknown) && settingsName.MatchString(req.subject)
}
