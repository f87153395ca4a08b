package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

// stat returns a process's name and the fields after it, from the third in proc_pid_stat(5), or no fields.
func stat(pid int) (name string, fields []string) {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat") // A process that has ended has no file.
	// The name is in parentheses, and may hold spaces and parentheses itself.
	from, to := bytes.IndexByte(data, '('), bytes.LastIndexByte(data, ')')
	if fields = strings.Fields(string(data[to+1:])); from < 0 || to < from || len(fields) < 20 {
		return "", nil
	}
	return string(data[from+1 : to]), fields
}

// inspect reads the state and the start time.
func inspect(pid int) (start string, running bool) {
	_, fields := stat(pid)
	if fields == nil {
		return "", false
	}
	return fields[19], fields[0] != "Z" && fields[0] != "X"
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
