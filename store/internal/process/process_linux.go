package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

// inspect reads the state and the start time, fields 3 and 22 in proc_pid_stat(5).
func inspect(pid int) (start string, running bool) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	// Field 2 is the program's name in parentheses, and may hold spaces and parentheses itself.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) < 20 {
		return "", false
	}
	return fields[19], fields[0] != "Z" && fields[0] != "X"
}
