package proc

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// The fields of /proc/PID/stat, counted from the one after the name; see proc(5).
const (
	stateField      = 0
	parentField     = 1
	groupField      = 2
	foregroundField = 5
	startedField    = 19
)

func find(pid int) (Info, bool) {
	dir := "/proc/" + strconv.Itoa(pid)
	stat, err := os.ReadFile(dir + "/stat")
	if err != nil {
		return Info{}, false
	}
	// The name before these fields may itself hold spaces and parentheses.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= startedField || fields[stateField] == "Z" || fields[stateField] == "X" { // a zombie, or dead
		return Info{}, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(fields[i])
		return n
	}
	info := Info{
		ID:     ID{PID: pid, Started: int64(number(startedField))},
		Parent: number(parentField), Group: number(groupField), Foreground: number(foregroundField),
	}
	if line, _ := os.ReadFile(dir + "/cmdline"); len(line) > 0 {
		info.Args = strings.Split(strings.TrimRight(string(line), "\x00"), "\x00")
	}
	return info, true
}

func candidates(group int) []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if own, _ := syscall.Getpgid(pid); own == group {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}
