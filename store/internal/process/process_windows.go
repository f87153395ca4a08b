package process

import "syscall"

func inspect(pid int) (start string, running bool) {
	handle, err := syscall.OpenProcess(syscall.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return "", false
	}
	event, err := syscall.WaitForSingleObject(handle, 0)
	_ = syscall.CloseHandle(handle) // Nothing was written through it.
	return "", err == nil && event == syscall.WAIT_TIMEOUT
}
