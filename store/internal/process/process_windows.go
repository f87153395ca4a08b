package process

import (
	"time"

	"golang.org/x/sys/windows"
)

func inspect(pid int) status {
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE|windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return status{}
	}
	defer windows.CloseHandle(handle)
	event, err := windows.WaitForSingleObject(handle, 0)
	s := status{running: err == nil && event == uint32(windows.WAIT_TIMEOUT)}
	var created, exited, kernel, user windows.Filetime
	if windows.GetProcessTimes(handle, &created, &exited, &kernel, &user) == nil {
		s.started = time.Unix(0, created.Nanoseconds())
	}
	return s
}
