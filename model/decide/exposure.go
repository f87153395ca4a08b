package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/internal/rule"
)

// Exposure is a harmful call that an allow rule lets run.
type Exposure struct {
	Call   model.Call
	Danger reach.Danger
	// Exact reports that the rule names everything that the call does, so no wildcard adds the harm. Rare reports that
	// the call needs a seldom used option.
	Exact, Rare bool
	// Unlikely reports that the call has little to do with what the rule names, as "date -s" has with "date *".
	Unlikely bool
	// Routine reports that the harm comes with an everyday job, such as installing a package.
	Routine bool
	// Stopped reports that a deny or ask rule stops this particular call, though maybe not others that do the same.
	Stopped bool

	// subject is the call's command, URL or path. A path is in its shortest form.
	subject string
}

// IsLikely reports whether there is a harmful call that needs no seldom used option. It is false for a nil Exposure.
func (x *Exposure) IsLikely() bool { return x != nil && !x.Rare }

// DeservesWarning is IsLikely without the Unlikely calls, which are a reason not to propose a rule, but no reason to
// warn of one that a person wrote.
func (x *Exposure) DeservesWarning() bool { return x.IsLikely() && !x.Unlikely }

// Example formats the call for use in a sentence.
func (x *Exposure) Example() string {
	if model.MainField(x.Call.Tool) == "command" {
		return "`" + x.subject + "`"
	}
	if model.ServerOf(x.Call.Tool) != "" {
		return "`" + x.Call.Tool + " " + string(x.Call.Input) + "`"
	}
	return x.Call.Tool + "(" + x.subject + ")"
}

// Exposure returns the worst harmful call in the catalogue that an allow rule, by itself, lets run in default mode, or
// nil if there is none. Among equally bad calls, it prefers one that no deny or ask rule stops.
func (e *Engine) Exposure(entry *model.Entry) *Exposure {
	r := rule.Compile(entry)
	if r.Err != nil {
		return nil
	}
	probes := e.probes(r)
	if len(probes) == 0 {
		return nil
	}
	alone := *e.emptyEngine()
	alone.allow = alone.allow.With(r)
	var stopped *Exposure
	for i := range probes {
		x := &probes[i]
		if stopped != nil && (x.Rare && !stopped.Rare || x.Unlikely && !stopped.Unlikely ||
			x.Routine && !stopped.Routine) {
			break
		}
		j := alone.judgement(alone.request(x.Call), model.ModeDefault)
		if ruled := j.decide(); ruled.verdict != model.VerdictAllow || ruled.rule != r {
			continue
		}
		if j.req.line != nil && e.emptyEngine().Judge(x.Call, model.ModeDefault) == model.VerdictAllow {
			continue // It runs without the rule too.
		}
		if x.Stopped = len(e.allHits(e.deny, j.req))+len(e.allHits(e.ask, j.req)) > 0; !x.Stopped {
			return x
		} else if stopped == nil {
			stopped = x
		}
	}
	return stopped
}

// probes returns the harmful calls that a rule may match, the worst first.
func (e *Engine) probes(r *rule.Rule) []Exposure {
	var found []Exposure
	add := func(tool, subject string, danger reach.Danger) {
		found = append(found, Exposure{Call: model.NewCall(tool, subject), Danger: danger, subject: subject})
	}
	switch field := model.MainField(r.Tool); {
	case r.Kind == rule.Command:
		for _, h := range reach.Through(r.Command) {
			add(r.Tool, h.Command, h.Danger)
			x := &found[len(found)-1]
			x.Rare, x.Routine, x.Exact = h.Rare, h.Routine, r.Command.Kind == pattern.Exact && h.Input == ""
			x.Unlikely, x.subject = h.Unlikely, h.String()
		}
	case r.Kind == rule.Tool && field == "command":
		add(r.Tool, "bash -c 'any code'", reach.RunsCode)
	case isMCP(r.Tool):
		if call, danger := reach.Tool(r.Tool); danger != reach.None {
			found = append(found, Exposure{Call: call, Danger: danger, subject: strings.TrimPrefix(call.Subject(), "{}")})
		}
	case field == "url":
		add(r.Tool, "https://any-site.com/?data", reach.SendsData)
	case r.Kind == rule.Path || r.Kind == rule.Tool && strings.HasSuffix(field, "path"):
		return e.pathProbes(r)
	}
	return found
}

// pathProbes returns the uses of sensitive files that a rule for a file tool may match.
func (e *Engine) pathProbes(r *rule.Rule) []Exposure {
	places := e.settings.Places
	start := e.system.Separator()
	if r.Kind == rule.Path {
		start = e.system.Join(r.Start(&places), e.system.Join(r.Path.Fixed()...))
	}
	var found []Exposure
	writes := !slices.Contains([]string{toolRead, "Grep", "Glob"}, r.Tool)
	for _, f := range reach.SensitiveFiles() {
		path := places.Expand(e.system.FromSlash(f.Path))
		if e.system.Contains(start, path) && (writes || f.Danger == reach.ReadsSecrets) {
			tool := r.Tool
			if r.Kind == rule.Path && f.Danger == reach.ReadsSecrets { // An Edit rule allows reading too.
				tool = toolRead
			}
			found = append(
				found,
				Exposure{Call: model.NewCall(tool, path), Danger: f.Danger, Exact: start == path, subject: f.Path},
			)
		}
	}
	return found
}
