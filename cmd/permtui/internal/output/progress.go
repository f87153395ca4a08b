package output

import (
	"fmt"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	progressDelay    = 300 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// Progress is a line that follows a long job. It appears only on a terminal, and only once the job has taken a moment.
type Progress struct {
	printer *Printer
	label   string

	mu    sync.Mutex
	next  time.Time
	shown bool
}

// Progress starts to follow a job. The label is trusted.
func (p *Printer) Progress(label string) *Progress {
	return &Progress{printer: p, label: label, next: time.Now().Add(progressDelay)}
}

// Update reports how much of the job is done. It may be called from several goroutines.
func (g *Progress) Update(done, total int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if now := time.Now(); g.printer.terminal && total > 0 && now.After(g.next) {
		g.next, g.shown = now.Add(progressInterval), true
		g.printer.write(fmt.Sprintf("\r%s… %d%%", g.label, 100*done/total))
	}
}

// Done takes the line away.
func (g *Progress) Done() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.shown {
		g.printer.write("\r" + ansi.EraseLineRight)
	}
}
