package decide

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/kind"
)

// KindAnswer is the answer of permtui's PreToolUse hook to a call, based on the kinds in the Allow, Ask and Deny lists.
// The zero value means that the hook gives no answer.
type KindAnswer struct {
	// Verdict is allow, ask or deny. In dontAsk mode a kind in Ask gives deny.
	Verdict model.Verdict
	// List is the list that holds the Names.
	List model.List
	// Names holds the kinds that allow the call, such as "@build". For a call that is stopped, it holds those of the
	// call's harms that are in List, such as "@git/force-push", or else those of its kinds that have no harms.
	// Settings.FindKind finds the entry for each.
	Names []string
	// Part is the command that is stopped, and Does says what it does, as a phrase that follows "it".
	Part, Does string
}

// Reason returns the text that Claude Code shows to the person at a prompt, and gives to the model with a denial.
func (a KindAnswer) Reason() string {
	names := strings.Join(a.Names, ", ")
	switch a.Verdict {
	case model.VerdictAllow:
		return "permtui allows " + names + "."
	case model.VerdictAsk:
		return fmt.Sprintf("permtui asks because this %s (%s).", a.Does, names)
	}
	because := "The user denies such calls."
	if a.List == model.Ask {
		because = "Such calls need the user's approval, and this mode cannot ask for it."
	}
	return fmt.Sprintf("%s because it %s (%s). %s Do not work around this with another command, "+
		"tool or script. Tell the user what you wanted to do.", model.KindDenialPrefix, a.Does, names, because)
}

// HookAnswer returns what the hook answers when it runs with these arguments, in a session that is in this mode.
func (e *Engine) HookAnswer(args model.KindArgs, call model.Call, mode model.Mode) KindAnswer {
	j := &judgement{Engine: e, req: e.request(call), mode: mode}
	return j.kindAnswer(newKindLists(args))
}

// KindAnswer returns what the kinds in the settings do to a call. It is the zero KindAnswer if the hook cannot run.
func (e *Engine) KindAnswer(call model.Call, mode model.Mode) KindAnswer {
	return e.judgement(e.request(call), mode).kindAnswer(e.kinds)
}

// kindLists holds the kinds and harms of each list, with every protection expanded to its harms.
type kindLists struct{ allow, ask, deny map[string]bool }

func newKindLists(args model.KindArgs) kindLists {
	held := func(l model.List) map[string]bool {
		names := map[string]bool{}
		for _, name := range args.Held(l) {
			names[name] = true
		}
		return names
	}
	return kindLists{held(model.Allow), held(model.Ask), held(model.Deny)}
}

// activeKinds returns the kinds that the hook enforces.
func activeKinds(s *model.Settings) kindLists {
	if s.KindHook() == nil || s.KindStanding() != model.Active {
		return kindLists{}
	}
	return newKindLists(s.KindArgs())
}

// inspected returns what the call does, and caches that in the request.
func (e *Engine) inspected(req *request) inspect.Report {
	if req.report == nil {
		var tree *syntax.File
		if req.line != nil {
			tree = req.line.File
		}
		req.report = new(e.inspector().Parsed(model.Call{Tool: req.tool, Input: req.input, Cwd: req.cwd}, tree))
	}
	return *req.report
}

// namesOfPart returns the list entries that would match a part: its harms, and those of its kinds for which it has no
// harm.
func namesOfPart(p inspect.Part) []string {
	var names []string
	for _, h := range p.Harms {
		names = append(names, h.Entry())
	}
	for _, k := range p.Kinds {
		if !slices.ContainsFunc(p.Harms, func(h kind.Harm) bool { return h.Kind() == k }) {
			names = append(names, k.Entry())
		}
	}
	return names
}

// kindAnswer computes the hook's answer, both for the hook itself and for predicted verdicts. Deny wins over Ask, and
// Ask over Allow.
func (j *judgement) kindAnswer(lists kindLists) KindAnswer {
	if a, ok := j.stoppedBy(model.Deny, lists.deny); ok {
		a.Verdict = model.VerdictDeny
		return a
	}
	if a, ok := j.stoppedBy(model.Ask, lists.ask); ok {
		// Claude Code shows a hook's prompt even in dontAsk mode, so the hook has to deny.
		a.Verdict = j.verdict(ruling{verdict: model.VerdictAsk})
		return a
	}
	if names := j.allowingKinds(lists.allow); len(names) > 0 && j.whyHookCannotAllow() == "" {
		return KindAnswer{Verdict: model.VerdictAllow, List: model.Allow, Names: names}
	}
	return KindAnswer{}
}

func (j *judgement) stoppedBy(l model.List, held map[string]bool) (a KindAnswer, stopped bool) {
	if len(held) == 0 {
		return a, false
	}
	// Look for harms first, so that the answer names a line's force push and not the unknown program before it.
	for _, harmful := range []bool{true, false} {
		for _, p := range j.inspected(j.req).Parts {
			for _, name := range namesOfPart(p) {
				if !held[name] || (len(p.Harms) > 0) != harmful || slices.Contains(a.Names, name) {
					continue
				}
				if a.Names == nil {
					a.List, a.Part, a.Does = l, p.Text, model.KindDoes(name)
				}
				a.Names = append(a.Names, name)
			}
		}
	}
	return a, a.Names != nil
}

// withKinds returns the ruling once the hook has answered. r is what Claude Code would do without the hook.
func (j *judgement) withKinds(r ruling) ruling {
	if r.verdict == model.VerdictDeny {
		return r
	}
	a := j.kindAnswer(j.kinds)
	switch {
	case a.Verdict == "", a.Verdict == model.VerdictAllow && r.verdict == model.VerdictAllow && r.rule != nil:
		return r
	case a.Verdict == model.VerdictAllow:
		return ruling{verdict: a.Verdict, kinds: &a, why: "permtui's hook allows this line: each part is of a kind in " +
			"Allow (" + strings.Join(a.Names, ", ") + "), or an allow rule covers it."}
	}
	list := a.List.Title()
	return ruling{
		verdict: model.Verdict(a.List), kinds: &a, ignoresHookAllow: true,
		why:    fmt.Sprintf("This %s, and %s is in %s.", a.Does, a.Names[0], list),
		remedy: fmt.Sprintf("No allow rule or approval overrides %s while it is in %s.", a.Names[0], list),
	}
}

// entry returns the rule or the kind behind a ruling, or nil.
func (j *judgement) entry(r ruling) *model.Entry {
	switch {
	case r.rule != nil:
		return r.rule.Entry
	case r.kinds != nil:
		return j.settings.FindKind(r.kinds.List, r.kinds.Names[0])
	}
	return nil
}

// MatchingKinds returns the list entries that match a call's kinds and harms. For a harm, that includes the entry of
// its protection. The kinds in Allow count only for a line that they could allow.
func (e *Engine) MatchingKinds(call model.Call) []model.Entry {
	if len(e.kinds.allow)+len(e.kinds.ask)+len(e.kinds.deny) == 0 {
		return nil
	}
	var entries []model.Entry
	add := func(l model.List, name string) {
		if entry := e.settings.FindKind(l, name); entry != nil && !slices.Contains(entries, *entry) {
			entries = append(entries, *entry)
		}
	}
	j := e.judgement(e.request(call), model.ModeAcceptEdits)
	denied, _ := j.stoppedBy(model.Deny, e.kinds.deny)
	asked, _ := j.stoppedBy(model.Ask, e.kinds.ask)
	for _, a := range []KindAnswer{denied, asked, {List: model.Allow, Names: j.allowingKinds(e.kinds.allow)}} {
		for _, name := range a.Names {
			protection, _, _ := strings.Cut(name, "/")
			add(a.List, name)
			add(a.List, protection)
		}
	}
	return entries
}

// deniesCommands reports whether any deny rule names commands of the call's tool.
func (j *judgement) deniesCommands() bool {
	return slices.ContainsFunc(j.settings.Active(model.Deny), func(e model.Entry) bool {
		return strings.HasPrefix(e.Text, j.req.tool+"(")
	})
}

// kindDoubt says why the stored kinds may do something that the verdict leaves out, or returns "".
func (j *judgement) kindDoubt() string {
	standing := j.settings.KindStanding()
	if standing != model.HookOther && standing != model.HookLimited {
		return ""
	}
	if a := j.kindAnswer(newKindLists(j.settings.KindArgs())); a.Verdict != "" {
		return a.Names[0] + " in " + a.List.Title() + " may decide this. " + standing.Meaning()
	}
	return ""
}

// kindMisses returns a near miss for a kind in the settings that the user might expect to decide the call, with the
// reason why it does not.
func (j *judgement) kindMisses(r ruling) []NearMiss {
	if r.kinds != nil || j.settings.KindHook() == nil {
		return nil
	}
	miss := func(l model.List, name, why string) []NearMiss {
		text := name + " is in " + l.Title() + ", but " + why
		return []NearMiss{{Entry: j.settings.FindKind(l, name), Text: text}}
	}
	stored := newKindLists(j.settings.KindArgs())
	if standing := j.settings.KindStanding(); standing != model.Active {
		if a := j.kindAnswer(stored); a.Verdict != "" {
			return miss(a.List, a.Names[0], "is not enforced. "+standing.Meaning())
		}
		return nil
	}
	if j.verdict(r) == model.VerdictAllow || len(stored.allow) == 0 || !j.runsShell() {
		return nil
	}
	first := j.settings.KindArgs().Held(model.Allow)[0]
	names, uncovered := j.coverParts(stored.allow)
	if len(names) > 0 {
		first = names[0]
	}
	if uncovered != nil {
		return miss(model.Allow, first, j.whyUncovered(*uncovered, stored.allow))
	} else if why := j.whyHookCannotAllow(); why != "" && len(names) > 0 {
		return miss(model.Allow, first, "permtui's hook does not allow this: "+why+".")
	}
	return nil
}
