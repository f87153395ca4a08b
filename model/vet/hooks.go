package vet

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"permtui/model"
	"permtui/model/internal/wordlist"
	"permtui/model/jsontree"
	"permtui/model/lint"
)

// guardEvents are the events at which a hook can stop a call, or a change to the settings.
// See https://code.claude.com/docs/en/hooks#decision-control.
const guardEvents = "PreToolUse PermissionRequest ConfigChange"

// guardHook is a handler of one of the guardEvents.
type guardHook struct {
	place
	// id is equal for handlers that do the same at the same event.
	id string
	// subject starts a sentence about the hook, and does says what it runs.
	subject, does string
	// matchers holds the alternatives of the matcher, and is nil for one that matches everything.
	matchers    []string
	async, once bool
	// timeout is in seconds, or 0 for the default.
	timeout float64
}

// readHooks reads an object of events. The owner, such as " of this skill", is empty for a settings file.
func (f *folder) readHooks(at place, owner string, events *jsontree.Node) {
	for _, event := range events.All() {
		for _, group := range event.All() {
			name, matcher := event.Name()+" hook", group.Find("matcher").String()
			subject, matchers := "The "+name+owner, alternatives(matcher)
			if matchers != nil {
				subject += " for " + matcher
			}
			for _, handler := range group.Find("hooks").All() {
				does, command := action(handler)
				id := strings.Join([]string{owner, event.Name(), withoutKinds(does), details(handler)}, "\x00")
				isGuard := wordlist.Has(guardEvents, event.Name())
				f.facts = append(f.facts, fact{
					place: at.on(handler), id: "hook\x00" + id + "\x00" + strings.Join(matchers, "|"),
					code: lint.RunsCode, cause: causeHook, isHook: true, command: command, commandGuards: isGuard,
					short: name, message: subject + " " + does + ".",
				})
				if !isGuard {
					continue
				}
				timeout, _ := strconv.ParseFloat(handler.Find("timeout").String(), 64) // Without one it is 0.
				f.guardHooks = append(f.guardHooks, guardHook{
					place: at.on(handler), id: id, subject: subject, does: does, matchers: matchers, timeout: timeout,
					async: isTrue(handler.Find("async")) || isTrue(handler.Find("asyncRewake")),
					once:  owner != "" && isTrue(handler.Find("once")), // A settings file cannot set it.
				})
			}
		}
	}
}

func isTrue(n *jsontree.Node) bool { return n.String() == "true" }

// alternatives splits a matcher at its bars, and sorts the parts. It returns nil for one that matches everything.
func alternatives(matcher string) []string {
	if matcher == "" || matcher == "*" || matcher == ".*" {
		return nil
	}
	parts := strings.Split(matcher, "|")
	slices.Sort(parts)
	return parts
}

// lostHooks reports the guard hooks of base that head has removed, or keeps from stopping a call.
func (c *comparison) lostHooks() []lint.Finding {
	if c.base.settings.On(model.DisableAllHooks) {
		return nil
	}
	var findings []lint.Finding
	for _, was := range c.base.guardHooks {
		if was.async || c.base.invalid(was.File) != nil || c.head.invalid(was.File) != nil {
			continue
		}
		at, loss := c.lossOf(was)
		if loss == "" {
			continue
		}
		findings = append(findings, lint.Finding{
			Code: lint.Loosens, Severity: lint.Warning, Cause: causeOther, Origin: at, Short: "hook stops less",
			Message: was.subject + " " + loss + ". It " + was.does + ", which may have stopped some calls.",
		})
	}
	return findings
}

// lossOf says where and how a guard hook of base is weaker in head. The loss is empty if it is not.
func (c *comparison) lossOf(was guardHook) (at model.Origin, loss string) {
	at, loss = model.Origin{Scope: was.Scope, File: was.File}, "is gone"
	unmatched := slices.Clone(was.matchers)
	for _, is := range c.head.guardHooks {
		if is.id != was.id || c.head.invalid(is.File) != nil {
			continue
		}
		at = is.Origin
		if weakness := is.weakerThan(was); weakness != "" {
			loss = weakness
			continue
		}
		unmatched = slices.DeleteFunc(unmatched, func(m string) bool { return slices.Contains(is.matchers, m) })
		if is.matchers == nil || was.matchers != nil && len(unmatched) == 0 {
			return at, ""
		}
		loss = "no longer matches every call that it did"
	}
	return at, loss
}

// weakerThan returns a phrase on how a hook stops less than the same hook did before, matchers aside, or "".
func (h guardHook) weakerThan(was guardHook) string {
	switch {
	case h.async:
		return "now runs in the background, where it cannot stop a call"
	case h.once && !was.once:
		return "now runs only once"
	case h.timeLimit() < was.timeLimit():
		return "has a shorter timeout, after which the call goes ahead"
	}
	return ""
}

// timeLimit returns the timeout, where any that is long enough for a check counts as none.
func (h guardHook) timeLimit() float64 {
	const ample = 30 // The shortest default, that of a prompt hook.
	if h.timeout == 0 || h.timeout >= ample {
		return math.Inf(1)
	}
	return h.timeout
}
