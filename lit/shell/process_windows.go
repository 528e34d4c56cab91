package shell

import (
	"os/exec"
	"strconv"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(group int) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(group)).Run() // fails if it has already gone
}

func groupAlive(int) bool { return false }

// isCrash recognizes an unhandled exception, and abort's status of 3.
func isCrash(status int) bool { return uint32(status) >= 0x80000000 || status == 3 }
