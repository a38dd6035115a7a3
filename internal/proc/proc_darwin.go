package proc

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

const zombie = 5 // SZOMB

func find(pid int) (Info, bool) {
	k, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || int(k.Proc.P_pid) != pid || k.Proc.P_stat == zombie {
		return Info{}, false
	}
	return Info{
		ID:     ID{pid, k.Proc.P_starttime.Nano()},
		Parent: int(k.Eproc.Ppid), Group: int(k.Eproc.Pgid), Foreground: int(k.Eproc.Tpgid),
		Args: arguments(pid),
	}, true
}

// arguments reads a count, the program's path, padding, and then that many strings.
func arguments(pid int) []string {
	raw, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(raw) < 4 {
		return nil
	}
	_, rest, _ := strings.Cut(string(raw[4:]), "\x00")
	args := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return args[:min(len(args), int(binary.NativeEndian.Uint32(raw)))]
}

func candidates(group int) []int {
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	var pids []int
	for _, k := range members {
		pids = append(pids, int(k.Proc.P_pid))
	}
	return pids
}
