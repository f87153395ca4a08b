package ops

import (
	"context"
	"fmt"

	"permtui/store/projects"
)

// TrustedProjects returns the projects in Claude Code's trust record. It is quick, since it reads no transcript.
func (p *Project) TrustedProjects() []projects.Folder { return projects.Known(p.store) }

// Projects returns every project that Claude Code knows. If the transcripts or the trust record cannot be read, it
// returns the projects that can be found without them, with the error.
func (p *Project) Projects(ctx context.Context) ([]projects.Folder, error) {
	folders, err := projects.Find(ctx, p.store)
	if err != nil {
		err = fmt.Errorf("%w; some projects may be missing", err)
	}
	return folders, err
}

// readableProjects is Projects for an operation that looks inside them. The gaps say what it will not see.
func (p *Project) readableProjects(ctx context.Context) (folders []projects.Folder, gaps []error) {
	folders, err := p.Projects(ctx)
	if err != nil {
		gaps = append(gaps, err)
	}
	for _, f := range folders {
		if f.Err != nil {
			gaps = append(gaps, fmt.Errorf("%w; it is left out", f.Err))
		}
	}
	return folders, gaps
}

// ReadProjects loads every project's settings without running lint. The gaps say what could not be read. The only
// error is that of ctx.
func (p *Project) ReadProjects(ctx context.Context) (survey projects.Survey, gaps []error, err error) {
	folders, gaps := p.readableProjects(ctx)
	survey, err = projects.Read(ctx, folders)
	return survey, gaps, err
}

// CheckProjects loads the projects' settings, and runs lint on each one's own files. The only error is that of ctx.
func (p *Project) CheckProjects(
	ctx context.Context, folders []projects.Folder, progress projects.Progress,
) (projects.Survey, error) {
	return projects.Check(ctx, folders, p.Disk(), progress)
}

// Outside reports whether permtui was started in no project, though Claude Code has been used in some.
func (p *Project) Outside() bool { return projects.Outside(p.store) }

// AtHome reports whether the start folder is the home folder.
func (p *Project) AtHome() bool { return p.store.IsHome(p.store.Places().Cwd) }
