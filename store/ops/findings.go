package ops

import (
	"context"
	"slices"

	"permtui/model"
	"permtui/model/lint"
	"permtui/store/projects"
)

// FindingsQuery says which of lint's findings are wanted.
type FindingsQuery struct {
	// All asks for the findings of every project, and Progress, if not nil, is then told as each is checked.
	All      bool
	Progress projects.Progress
	// Scope, if set, keeps only the findings in that scope.
	Scope model.Scope
	// Ignored leaves findings out altogether: they do not count as silenced.
	Ignored []lint.Silence
	// Past, if not nil, is called only when a rule names an MCP server that is not configured. A server whose tools
	// have been called is not reported.
	Past func() Past
}

// Findings is a list of findings, split by the user's silences.
type Findings struct {
	Shown, Silenced []lint.Finding
	Silences        []lint.Silence
	// SilenceErr says why the silences could not be read. Nothing is silenced then.
	SilenceErr error
	// Owners gives the project of each project and local file, and Gaps says what could not be checked. Both are set
	// only for FindingsQuery.All.
	Owners map[string]string
	Gaps   []error
}

// Findings runs lint. The only error is that of ctx.
func (p *Project) Findings(ctx context.Context, s *model.Settings, q FindingsQuery) (Findings, error) {
	var all []lint.Finding
	var survey projects.Survey
	var gaps []error
	if q.All {
		var folders []projects.Folder
		var err error
		folders, gaps = p.readableProjects(ctx)
		survey, err = p.CheckProjects(ctx, folders, q.Progress)
		if err != nil {
			return Findings{}, err
		}
		all = survey.Findings(s, p.Disk())
	} else {
		all = lint.Check(s, p.Disk())
		if f := s.File(q.Scope); f != nil { // In the home folder, the project's file is the user's.
			q.Scope = f.Scope
		}
	}
	if q.Scope != "" {
		all = slices.DeleteFunc(all, func(f lint.Finding) bool { return f.Scope != q.Scope })
	}
	if q.Past != nil && lint.HasUnknownServer(all) {
		past := q.Past()
		all = lint.WithoutUsedServers(all, past.Here, past.Elsewhere)
	}
	found := p.ApplySilences(all, q.Ignored)
	found.Owners, found.Gaps = survey.Owners(), gaps
	return found, nil
}

// ApplySilences drops the ignored findings, and splits the rest by the user's silences.
func (p *Project) ApplySilences(all []lint.Finding, ignored []lint.Silence) Findings {
	var found Findings
	found.Silences, found.SilenceErr = p.store.Silences()
	if len(ignored) > 0 {
		all, _ = lint.Filter(all, ignored)
	}
	found.Shown, found.Silenced = lint.Filter(all, found.Silences)
	return found
}

// Silence hides the findings that s matches, from now on.
func (p *Project) Silence(s lint.Silence) error { return p.store.Silence(s) }

// Unsilence removes a silence.
func (p *Project) Unsilence(s lint.Silence) error { return p.store.Unsilence(s) }
