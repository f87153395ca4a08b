package decide

import (
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/programs"
	"permtui/model/internal/rule"
)

// Exposure is a harmful call that an allow rule lets run.
type Exposure struct {
	Call    model.Call
	Effects programs.Effects
	// Exact reports that the rule spells out the call. Side reports that the harm takes a seldom used option.
	Exact, Side bool
	// Routine reports that the harm comes with an everyday job, such as installing a package.
	Routine bool
	// Stopped reports that a deny or ask rule stops this spelling of the harm.
	Stopped bool

	// subject is the call's command, URL or path, the last as short as it gets.
	subject string
}

// Plainly reports whether the call has one of some effects without a seldom used option. A nil Exposure has none.
func (x *Exposure) Plainly(effects programs.Effects) bool {
	return x != nil && !x.Side && x.Effects.Has(effects)
}

// Example writes the call for a sentence.
func (x *Exposure) Example() string {
	if model.MainField(x.Call.Tool) == "command" {
		return "`" + x.subject + "`"
	}
	return x.Call.Tool + "(" + x.subject + ")"
}

// Exposure returns the worst of the catalogue's harmful calls that an allow rule lets run, by itself and in default
// mode, or nil. Among calls as bad, it prefers one that no deny or ask rule stops.
func (e *Engine) Exposure(entry *model.Entry) *Exposure {
	r := rule.Compile(entry)
	if r.Err != nil {
		return nil
	}
	probes := e.probes(r)
	if len(probes) == 0 {
		return nil
	}
	alone := *e.bare()
	alone.allow = alone.allow.With(r)
	var stopped *Exposure
	for i := range probes {
		x := &probes[i]
		if stopped != nil && (x.Side && !stopped.Side || !x.Effects.Has(programs.Grave)) {
			break
		}
		j := alone.judgement(alone.request(x.Call), model.ModeDefault)
		if ruled := j.decide(); ruled.verdict != model.VerdictAllow || ruled.rule != r {
			continue
		}
		if j.req.line != nil && e.bare().Judge(x.Call, model.ModeDefault) == model.VerdictAllow {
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
	add := func(tool, subject string, effects programs.Effects) {
		found = append(found, Exposure{Call: model.NewCall(tool, subject), Effects: effects, subject: subject})
	}
	switch field := model.MainField(r.Tool); {
	case r.Kind == rule.Command:
		for _, h := range programs.Through(r.Command) {
			add(r.Tool, h.Command, h.Effects)
			x := &found[len(found)-1]
			x.Side, x.Routine, x.Exact = h.Side, h.Routine(), r.Command.Kind == pattern.Exact
			if h.Effects.Has(programs.RunsInput) && r.Tool == toolBash {
				x.subject = "echo 'any code' | " + x.subject
			}
		}
	case r.Kind == rule.Tool && field == "command":
		add(r.Tool, "bash -c 'any code'", programs.RunsCode)
	case field == "url":
		add(r.Tool, "https://any-site.com/?data", programs.Sends)
	case r.Kind == rule.Path || r.Kind == rule.Tool && strings.HasSuffix(field, "path"):
		return e.pathProbes(r)
	}
	return found
}

// pathProbes returns the uses of sensitive files that a rule for a file tool may match.
func (e *Engine) pathProbes(r *rule.Rule) []Exposure {
	places := e.settings.Places
	start := string(filepath.Separator)
	if r.Kind == rule.Path {
		start = filepath.Join(r.Start(&places), filepath.Join(r.Path.Fixed()...))
	}
	var found []Exposure
	writes := !slices.Contains([]string{toolRead, "Grep", "Glob"}, r.Tool)
	for _, f := range programs.SensitiveFiles() {
		if path := places.Expand(filepath.FromSlash(f.Path)); e.system.Contains(start, path) && (writes || f.Effects == programs.Secrets) {
			tool := r.Tool
			if r.Kind == rule.Path && f.Effects == programs.Secrets { // An Edit rule allows reading too.
				tool = toolRead
			}
			found = append(
				found,
				Exposure{Call: model.NewCall(tool, path), Effects: f.Effects, Exact: start == path, subject: f.Path},
			)
		}
	}
	return found
}
