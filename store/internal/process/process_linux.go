package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// stat returns a process's name and the fields after it, from the third in proc_pid_stat(5), or no fields.
func stat(pid int) (name string, fields []string) {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat") // A process that has ended has no file.
	// The name is in parentheses, and may hold spaces and parentheses itself.
	from, to := bytes.IndexByte(data, '('), bytes.LastIndexByte(data, ')')
	fields = strings.Fields(string(data[to+1:]))
	if from < 0 || to < from || len(fields) < 20 {
		return "", nil
	}
	return string(data[from+1 : to]), fields
}

// clockError is how much too late a start time may be. Linux counts it from the boot, so it moves whenever the clock is
// set, as it is after a virtual machine has been paused for a night.
const clockError = 24 * time.Hour

func inspect(pid int) status {
	const tick = 10 * time.Millisecond // USER_HZ is 100 on every architecture that Go supports.
	_, fields := stat(pid)
	if fields == nil {
		return status{}
	}
	s := status{running: fields[0] != "Z" && fields[0] != "X", ticks: fields[19]}
	var uptime unix.Timespec
	ticks, err := strconv.ParseInt(s.ticks, 10, 64)
	if err == nil && unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime) == nil {
		s.started = time.Now().Add(time.Duration(ticks)*tick - time.Duration(uptime.Nano()))
	}
	return s
}

// Above returns the nearest ancestor of a process whose name starts with prefix. It is 0 if none is known.
func Above(pid int, prefix string) int {
	for name, fields := stat(pid); fields != nil; name, fields = stat(pid) {
		if strings.HasPrefix(name, prefix) {
			return pid
		}
		pid, _ = strconv.Atoi(fields[1])
	}
	return 0
}
