package process

import (
	"time"

	"golang.org/x/sys/unix"
)

// inspect asks the kernel, as ps does. If a sandbox forbids that, the null signal tells whether the process runs.
func inspect(pid int) status {
	const zombie = 5 // SZOMB in sys/proc.h
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return status{running: unix.Kill(pid, 0) == nil}
	}
	return status{running: info.Proc.P_stat != zombie, started: time.Unix(info.Proc.P_starttime.Unix())}
}
