//go:build unix

package app

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// suspend stops the job until the shell continues it. Where no shell could, as in a tmux pane that runs permtui alone,
// the system discards the signal, and tea.Suspend would wait for ever.
func suspend() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return err
	}
	select {
	case <-continued:
	case <-time.After(time.Second / 4):
	}
	return nil
}
