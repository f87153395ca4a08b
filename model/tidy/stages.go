package tidy

import (
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/kind"
	"permtui/model/lint"
	"permtui/model/secret"
	"permtui/model/usage"
)

// Stage is one sort of proposal. Its value is the name of the step in JSON output.
type Stage string

// The stages. Kept lists the remaining rules: each has a proposal to drop it, which says why it stays.
const (
	Dangerous Stage = "narrow"
	Dead      Stage = "dead"
	Kinds     Stage = "kinds"
	Families  Stage = "families"
	Unused    Stage = "unused"
	Kept      Stage = "kept"
)

type stageRow struct {
	stage Stage
	// byDefault is set if the stage's proposals are taken unless the user says otherwise.
	byDefault bool
	// propose looks at the review's result so far.
	propose        func(*Review) []Proposal
	title, meaning string
}

func stageTable() []stageRow {
	return []stageRow{
		{Dangerous, true, (*Review).dangerous, "Drop dangerous rules",
			"These let an agent run any code, destroy data, send it anywhere or read secrets. " +
				"Narrow rules are written for the harmless calls that they have allowed."},
		{Dead, true, (*Review).dead, "Drop dead and covered rules",
			"These never match, or another rule already does their job."},
		{Kinds, false, (*Review).kinds, "Replace rules with kinds",
			"A kind allows calls by what they do, in every project, through permtui's hook. " +
				"Unlike the rules that it replaces, it works only in default and acceptEdits mode."},
		{Families, true, (*Review).families, "Merge one-off rules",
			"One harmless wildcard takes the place of several rules."},
		{Unused, false, (*Review).unused, "Drop unused rules",
			"No past call matches these. Claude Code deletes old transcripts, so a rule may still be wanted."},
		{Kept, false, (*Review).kept, "Drop the rest too",
			"These stay unless you drop them. Each says why."},
	}
}

// Stages returns the stages in their order.
func Stages() (stages []Stage) {
	for _, row := range stageTable() {
		stages = append(stages, row.stage)
	}
	return stages
}

func (s Stage) row() stageRow { return stageTable()[slices.Index(Stages(), s)] }

// Title says in a few words what taking the stage does.
func (s Stage) Title() string { return s.row().title }

// Meaning says in a sentence or two what the stage's proposals have in common.
func (s Stage) Meaning() string { return s.row().meaning }

// Merges reports whether each of the stage's proposals is about what it adds, and not about one rule that it drops.
func (s Stage) Merges() bool { return s == Kinds || s == Families }

// droppable returns the rules that a stage may take out. Deleting a rule with a secret cannot be undone, so that is
// left to its finding.
func (r *Review) droppable() []model.Entry {
	return slices.DeleteFunc(allowRules(r.result, r.File), holdsSecret)
}

func holdsSecret(e model.Entry) bool { return secret.Mask(e.Text) != e.Text }

// firstFindings returns the first wanted finding of each rule that may be dropped.
func (r *Review) firstFindings(wanted func(lint.Finding) bool) []lint.Finding {
	open := map[model.Entry]bool{}
	for _, e := range r.droppable() {
		open[e] = true
	}
	var found []lint.Finding
	for _, f := range lint.Check(r.result, r.Disk) {
		if f.Entry != nil && open[*f.Entry] && wanted(f) {
			open[*f.Entry] = false
			found = append(found, f)
		}
	}
	return found
}

// dead proposes the rules whose finding is fixed by deleting them. It leaves a rule for a tool that another project may
// have, and one for which lint offers a correction.
func (r *Review) dead() (proposals []Proposal) {
	codes := []lint.Code{lint.Fragment, lint.Shadowed, lint.Malformed, lint.Inert, lint.MisplacedWildcard}
	for _, f := range r.firstFindings(func(f lint.Finding) bool {
		deletes := f.Fix != nil && slices.Equal(f.Fix.Change.Edits, []model.Edit{f.Entry.Removal()})
		return deletes && (f.Fix.Safe || slices.Contains(codes, f.Code))
	}) {
		proposals = append(proposals, Proposal{
			Drop: []model.Entry{*f.Entry}, Why: f.Short, Detail: f.Message, needs: f.Fix.Change.Needs,
		})
	}
	return proposals
}

// example returns the one command that a Bash rule is written for, or "".
func example(r *rule.Rule) string {
	if r.Err != nil || r.Kind != rule.Command || r.Tool != "Bash" {
		return ""
	}
	if stem, ok := r.Command.Stem(); ok {
		return stem
	}
	// An exact command, or one that ends in a wildcard with no space before it.
	if literals := r.Command.Literals; r.Command.Kind == pattern.Exact || len(literals) == 2 && literals[1] == "" {
		return literals[0]
	}
	return ""
}

// mayWrite reports whether the review may write a rule for a call.
func mayWrite(e *decide.Engine, text string, call model.Call) bool {
	return text != "" && e.Objection(text) == "" && e.MeantToStop(call) == nil
}

// caution returns what the user should know before allowing a call for good, or "".
func caution(e *decide.Engine, call model.Call) string {
	if e.Inspect(call).Has(kind.Build) {
		return decide.RunsProjectCode
	}
	return ""
}

func (r *Review) comparer() rule.Comparer {
	return rule.Comparer{Places: r.Settings.Places, Disk: r.Disk}
}

// families groups the rules that one harmless wildcard covers.
func (r *Review) families() (proposals []Proposal) {
	engine, comparer := decide.New(r.result, r.Disk), r.comparer()
	byWildcard := map[string]int{}
	for _, e := range r.droppable() {
		member := rule.Compile(&e)
		call := model.NewCall("Bash", example(member))
		needs := engine.Needs(call)
		if len(needs) != 1 || needs[0].Wide == "" {
			continue
		}
		wide := rule.New(model.Allow, needs[0].Wide, e.Scope)
		at, known := byWildcard[wide.Text]
		switch {
		case !comparer.Replaces(wide, member) || wide.Text == e.Text || engine.Suspended(*wide.Entry) != "":
		case known:
			proposals[at].Drop = append(proposals[at].Drop, e)
		case mayWrite(engine, wide.Text, call):
			byWildcard[wide.Text] = len(proposals)
			proposals = append(proposals, Proposal{
				Drop: []model.Entry{e}, Add: []string{wide.Text}, Detail: caution(engine, call),
			})
		}
	}
	return largestFirst(slices.DeleteFunc(proposals, func(family Proposal) bool { return len(family.Drop) < 2 }))
}

// largestFirst sorts proposals that each replace some rules, and says how many.
func largestFirst(proposals []Proposal) []Proposal {
	for i := range proposals {
		proposals[i].Why = "replaces " + display.Count(len(proposals[i].Drop), "rule")
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return len(b.Drop) - len(a.Drop) })
	return proposals
}

// uses counts the past calls that each rule matches, as the review has left the rules so far.
func (r *Review) uses() usage.Usage {
	return new(usage.Counter).Count(r.result, r.Disk, r.Here, r.Elsewhere)
}

func (r *Review) unused() (proposals []Proposal) {
	uses := r.uses()
	for _, e := range r.droppable() {
		use := uses.Of(e)
		if use.Matches == 0 && !use.Since.IsZero() && holds(r.Settings, e) {
			why := "no use since " + use.Since.Local().Format("2 Jan 2006")
			proposals = append(proposals, Proposal{Drop: []model.Entry{e}, Why: why})
		}
	}
	return proposals
}

// left holds the rules whose proposal, in the groups so far, is not taken.
func (r *Review) left() map[string]bool {
	left := map[string]bool{}
	for _, g := range r.Groups {
		for _, p := range g.Proposals {
			for _, e := range p.Drop {
				left[e.Text] = left[e.Text] || !p.Taken
			}
		}
	}
	return left
}

// kept says why each rule of the file stays that no earlier group lists.
func (r *Review) kept() (proposals []Proposal) {
	left := r.left()
	findings := map[model.Entry]lint.Finding{}
	for _, f := range r.firstFindings(func(f lint.Finding) bool {
		return f.Severity != lint.Note || f.Code == lint.Broad
	}) {
		findings[*f.Entry] = f
	}
	engine, uses := decide.New(r.result, r.Disk), r.uses()
	for _, e := range allowRules(r.result, r.File) {
		if left[e.Text] || !holds(r.Settings, e) {
			continue
		}
		p := Proposal{Drop: []model.Entry{e}}
		f, faulty := findings[e]
		switch matches := uses.Of(e).Matches; {
		case holdsSecret(e):
			p.Why, p.Locked = "holds a secret", true
			p.Detail = "Undo keeps no secrets, so it could not restore this rule. Delete it from its finding."
		case faulty && f.Code == lint.Broad:
			p.Why, p.Detail = "you silenced its finding", f.Message
		case faulty:
			p.Why, p.Detail = "to correct: "+f.Short, f.Message
		case matches > 0:
			p.Why = "used " + display.Count(matches, "time")
		default:
			p.Why, p.Detail = "no history to judge by", whyNoKind(engine, e)
		}
		proposals = append(proposals, p)
	}
	return proposals
}
