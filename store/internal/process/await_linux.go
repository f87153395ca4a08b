package process

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// sleepWhileRunning waits on a pidfd, which becomes readable when its process ends: pidfd_open(2).
func sleepWhileRunning(ctx context.Context, id ID) {
	fd, err := unix.PidfdOpen(id.PID, unix.PIDFD_NONBLOCK)
	if err != nil {
		pause(ctx)
		return
	}
	file := os.NewFile(uintptr(fd), "pidfd")
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.SetReadDeadline(time.Now()) })()
	conn, err := file.SyscallConn()
	if err != nil || conn.Read(func(uintptr) bool { return !id.Running() }) != nil {
		pause(ctx)
	}
}
