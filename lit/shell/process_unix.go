//go:build unix

package shell

import "syscall"

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(group int) { _ = syscall.Kill(-group, syscall.SIGKILL) } // fails if it has already gone

func groupAlive(group int) bool { return syscall.Kill(-group, 0) == nil }

func isCrash(status int) bool { return status < 0 }
