package lint

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
)

func inFile(f *model.File, line int, code Code, severity Severity, short, message string) Finding {
	return Finding{Code: code, Severity: severity, Origin: model.Origin{Scope: f.Scope, File: f.Path, Line: line},
		Short: short, Message: message}
}

// checkFile returns the findings that are about a whole file, a key or a whole list.
func checkFile(s *model.Settings, f *model.File) []Finding {
	switch {
	case f.Superseded && len(f.Entries)+len(f.Values) > 0:
		return []Finding{inFile(f, 0, IgnoredHere, Warning, string(model.Superseded), model.Superseded.Meaning())}
	case f.Superseded:
		return nil
	case f.Invalid != nil:
		return invalidFile(f)
	}
	findings := slices.Concat(skippedParts(f), misplacedKeys(f), unknownKeys(f), ignoredAutoMode(f), inactiveEntries(f),
		deadHooks(f), sharedSecrets(f))
	for _, v := range f.Values {
		// The finding about the autoMode key covers the switch inside it.
		if v.Standing == model.IgnoredHere && v.Key != model.ClassifyAllShell {
			findings = append(findings, ignoredValue(s, f, v))
		}
	}
	return findings
}

// invalidFile reports each mistake for which Claude Code ignores a whole file. One repair fixes them all.
func invalidFile(f *model.File) []Finding {
	short := "the whole file is ignored"
	if f.Unread {
		short = "not read"
	} else if f.StopsClaude() {
		short = "Claude Code does not start"
	}
	var findings []Finding
	for _, fault := range append([]model.Fault{*f.Invalid}, f.AlsoInvalid...) {
		finding := inFile(f, fault.Line, InvalidFile, Error, short, display.Sentence(fault.Error())+" "+f.InvalidMeaning())
		if f.Repairable {
			finding = finding.fixedBy(manualFix(f.Repair(), nil))
		}
		findings = append(findings, finding)
	}
	return findings
}

// skippedParts reports the parts of a file that Claude Code drops while it reads the rest.
func skippedParts(f *model.File) []Finding {
	var findings []Finding
	add := func(fault model.Fault, code Code, short, consequence string) {
		finding := inFile(f, fault.Line, code, errorIf(fault.List == "" || fault.List.Restricts()), short,
			fault.Cause+". "+consequence)
		finding.List = fault.List
		findings = append(findings, finding)
	}
	for _, fault := range f.Skipped {
		if fault.InEntry {
			add(fault, Malformed, "not a string", fault.Effect)
		} else {
			add(fault, InvalidFile, "invalid value", fault.Effect)
		}
	}
	for _, fault := range f.Overridden {
		add(fault, IgnoredHere, "key given twice", "Claude Code ignores everything under this one. Merge the two.")
	}
	return findings
}

func unknownKeys(f *model.File) []Finding {
	var findings []Finding
	for _, key := range f.Unknown {
		short, hint := "unknown key", "If a newer Claude Code has it, permtui does not know what it does."
		if key.Nearest != "" {
			short, hint = "did you mean "+key.Nearest+"?", fmt.Sprintf("Did you mean %q?", key.Nearest)
		}
		findings = append(findings, inFile(f, key.Line, UnknownKey, Warning, short,
			fmt.Sprintf("Claude Code has no key %s: it ignores it, and does not say so. %s", key.Path, hint)))
	}
	return findings
}

func misplacedKeys(f *model.File) []Finding {
	var findings []Finding
	for _, key := range f.Strays {
		restricts := key.List.Restricts() ||
			key.List == "" && key.Key != model.DefaultMode && key.Key != model.SkipDangerousPrompt
		finding := inFile(f, key.Line, IgnoredHere, errorIf(restricts), key.Written+" is not read",
			fmt.Sprintf("Claude Code ignores %q, and does not say so. The key that it reads is %s.",
				key.Written, nested(key.Meant)))
		if key.Foreign {
			finding.Code = UnknownKey
			finding.Message = fmt.Sprintf("%q is not a settings key, so Claude Code ignores its entries, and does not "+
				"say so. Write them as rules in %s.", key.Written, nested(key.Meant))
		}
		finding.List = key.List
		findings = append(findings, finding)
	}
	return findings
}

// sharedSecrets reports the tokens and passwords, outside the lists, in a file that others get with the repository.
func sharedSecrets(f *model.File) []Finding {
	if f.Scope != model.Project && !f.Tracked {
		return nil
	}
	var findings []Finding
	for _, s := range f.Secrets {
		findings = append(findings, inFile(f, s.Line, Secret, Error, s.Path+" holds a secret",
			s.Path+" holds what looks like a password or a token. Everyone with the repository can use it, so replace "+
				"the secret, and keep the new one in your environment or in a file that git ignores."))
	}
	return findings
}

// unavailableMode reports a defaultMode that sessions cannot start in.
func unavailableMode(s *model.Settings) []Finding {
	v := s.Value(model.DefaultMode)
	if v == nil {
		return nil
	}
	mode, _ := model.ParseMode(v.Text) // A file with an unknown mode yields no value.
	by := s.Disabling(mode)
	if by == nil {
		return nil
	}
	f := Finding{
		Code: IgnoredHere, Severity: Note, Origin: v.Origin, Short: v.Text + " mode cannot start",
		Message: fmt.Sprintf("Sessions start in default mode and not in %s, since %s.", mode, s.WhyNot(mode)),
	}
	// The other causes are someone's deliberate choice.
	if by.Key != model.DisableAutoMode && by.Name != string(model.VarScrub) {
		f.Severity = Warning
		f.Message += " Choose a model of version 4.6 or later, or remove that setting."
	}
	return []Finding{f}
}

// nested puts a dotted path in words, since a dot in a key's name does not nest it.
func nested(path string) string {
	names := strings.Split(path, ".")
	if len(names) == 1 {
		return fmt.Sprintf("%q at the top level", path)
	}
	slices.Reverse(names)
	return `"` + strings.Join(names, `" inside "`) + `"`
}

func ignoredAutoMode(f *model.File) []Finding {
	ignored, protective := false, false
	for _, e := range f.Entries {
		if e.Standing == model.IgnoredHere && e.List.IsAuto() {
			ignored, protective = true, protective || e.List.Restricts() && e.Text != model.DefaultsMarker
		}
	}
	for _, v := range f.Values {
		if v.Standing == model.IgnoredHere && v.Key == model.ClassifyAllShell {
			ignored, protective = true, protective || v.Text != v.Key.Unset()
		}
	}
	if !ignored {
		return nil
	}
	return []Finding{inFile(f, f.AutoModeLine, IgnoredHere, errorIf(protective), "autoMode is ignored here",
		fmt.Sprintf("Claude Code ignores autoMode in %s settings, and does not say so. Move it to user settings; "+
			"guidance for one project belongs in its CLAUDE.md.", f.Scope))}
}

// inactiveEntries reports, once for a file, the allow rules and directories that wait for trust or that policy drops.
func inactiveEntries(f *model.File) []Finding {
	var findings []Finding
	severities := map[model.Standing]Severity{model.AwaitingTrust: Note, model.DroppedByPolicy: Warning}
	for standing, severity := range severities {
		held := slices.DeleteFunc(slices.Clone(f.Entries), func(e model.Entry) bool {
			return e.Standing != standing || e.List.Restricts()
		})
		if len(held) == 0 {
			continue
		}
		message := "Claude Code ignores the allow rules and directories of this file (%s) until you accept its trust " +
			"dialog for this folder. Deny and ask rules apply already."
		if standing == model.DroppedByPolicy {
			message = "Claude Code ignores the allow rules of this file (%s): the managed policy allows only its own rules."
		}
		findings = append(findings, inFile(f, held[0].Line, IgnoredHere, severity, string(standing),
			fmt.Sprintf(message, display.Count(len(held), "entry"))))
	}
	return findings
}

func ignoredValue(s *model.Settings, f *model.File, v model.Value) Finding {
	home := "managed settings"
	if scopes := v.Key.Scopes(v.Text); len(scopes) > 0 {
		home = string(scopes[0]) + " settings"
	}
	return inFile(f, v.Line, IgnoredHere, errorIf(v.Key.Restricts(v.Text)), string(v.Key)+" is ignored here",
		fmt.Sprintf("Claude Code ignores %s %s in %s settings, and does not say so. It works in %s.",
			v.Key, v.Text, f.Scope, home)).fixedBy(manualFix(s.Unset(v.Key, f.Scope)))
}

// droppedDefaults reports the given sections of auto mode whose custom rules replace the built-in ones.
func droppedDefaults(s *model.Settings, defaults *model.AutoRules, lists ...model.List) []Finding {
	var findings []Finding
	for _, l := range lists {
		section := s.Section(l)
		if section.BuiltIn() {
			continue
		}
		lost := "the built-in " + strings.ToLower(l.Title()) + " list"
		if n := len(defaults.Of(l)); n > 0 {
			lost = display.Count(n, "built-in "+l.Noun())
		}
		f := Finding{Code: DefaultsDropped, Severity: errorIf(l.Restricts()), Origin: section.Custom[0].Origin, List: l,
			Short:   "built-in rules are off",
			Message: fmt.Sprintf("%s has no %q, so it replaces %s.", strings.Join(l.Path(), "."), model.DefaultsMarker, lost)}
		switch {
		case l.Restricts():
			f.Message += " Auto mode no longer blocks what only those forbid."
		case l == model.SoftAllow:
			f.Message += " Auto mode may block routine work that those permit."
		default:
			f.Severity, f.Message = Note, f.Message+" That is right if /auto-mode-setup wrote it."
		}
		findings = append(findings, f.fixedBy(manualFix(s.SetBuiltIn(l, true))))
	}
	return findings
}
