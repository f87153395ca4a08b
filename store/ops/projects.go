package ops

import (
	"context"

	"permtui/store/projects"
)

// TrustedProjects returns the projects in Claude Code's trust record. It is quick, since it reads no transcript.
func (p *Project) TrustedProjects() []projects.Folder { return projects.Known(p.store) }

// Projects returns every project that Claude Code knows. If the transcripts cannot be read, it returns the projects
// that can be found without them, with the error.
func (p *Project) Projects(ctx context.Context) ([]projects.Folder, error) {
	return projects.Find(ctx, p.store)
}
