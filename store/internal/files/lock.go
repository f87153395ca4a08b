package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	// staleAfter is the age at which Claude Code, too, treats a lock as abandoned.
	staleAfter = 10 * time.Second
	lockPoll   = 5 * time.Millisecond
	// ownLockMode marks a lock folder as permtui's in the very call that makes it. A file inside would not be atomic,
	// and would keep Claude Code from removing the folder once it is stale.
	ownLockMode fs.FileMode = 0o500
)

// Locks is a set of held locks. Its zero value holds none.
type Locks struct {
	release []func() error
	// guarded tells, for each folder of a locked file, whether this process holds the system's lock on it.
	guarded map[string]bool
}

// Exclusive takes the operating system's lock on a file, which it creates. The lock ends with the process.
func (l *Locks) Exclusive(ctx context.Context, path string) error {
	return l.flock(ctx, flock.New(path, flock.SetPermissions(0o600)))
}

func (l *Locks) flock(ctx context.Context, lock *flock.Flock) error {
	_, err := lock.TryLockContext(ctx, lockPoll)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another permtui still holds the lock on %s; try again", lock.Path())
	} else if err == nil {
		l.release = append(l.release, lock.Unlock)
	}
	return err
}

// Claude takes Claude Code's lock on a settings file: a folder of the same name plus ".lock". It removes a lock that is
// stale, and at once one that a killed permtui left.
func (l *Locks) Claude(ctx context.Context, path string) error {
	guarded := l.guard(ctx, Resolve(filepath.Dir(path)))
	mode := fs.ModePerm
	if guarded {
		mode = ownLockMode
	}
	lock := path + ".lock"
	for {
		err := os.Mkdir(lock, mode)
		if err == nil {
			l.release = append(l.release, func() error { return os.Remove(lock) })
		}
		if !errors.Is(err, fs.ErrExist) {
			return Cause(err)
		}
		if abandoned(lock, guarded) && os.Remove(lock) == nil {
			continue
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("another program still holds its lock; try again, or remove %s if no Claude Code runs", lock)
		case <-time.After(lockPoll):
		}
	}
}

// guard takes the system's lock on a folder. A permtui marks its lock only while it holds this one, so the next holder
// knows that the process which made a marked lock has ended. Windows and some network file systems cannot lock a
// folder. Each such lock keeps a file descriptor, so a change to very many projects goes without them for the rest.
func (l *Locks) guard(ctx context.Context, dir string) bool {
	if l.guarded == nil {
		l.guarded = map[string]bool{}
	}
	if !l.guarded[dir] && uint64(len(l.guarded)) < spareDescriptors() {
		l.guarded[dir] = l.flock(ctx, flock.New(dir, flock.SetFlag(os.O_RDONLY))) == nil
	}
	return l.guarded[dir]
}

func abandoned(lock string, guarded bool) bool {
	info, err := os.Lstat(lock)
	return err == nil && (time.Since(info.ModTime()) > staleAfter || guarded && info.Mode().Perm() == ownLockMode)
}

// Release gives up every lock, the last taken first.
func (l *Locks) Release() {
	for _, release := range slices.Backward(l.release) {
		_ = release() // A lock that stays is taken for abandoned.
	}
	*l = Locks{}
}
