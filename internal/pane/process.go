package pane

import (
	"bytes"
	"context"
	"os"
	"runtime"
	"strconv"
	"strings"

	"devtool/internal/run"
)

// foregroundProcess describes the leader of the foreground group on pid's terminal.
func foregroundProcess(ctx context.Context, pid int) Foreground {
	if runtime.GOOS == "linux" {
		return foregroundFromProc(pid)
	}
	return foregroundFromPS(ctx, pid)
}

func foregroundFromProc(pid int) (f Foreground) {
	const state, terminalGroup = 0, 5
	stat := procStat(pid)
	if len(stat) <= terminalGroup {
		return f
	}
	f.PID, _ = strconv.Atoi(stat[terminalGroup])
	if stat = procStat(f.PID); len(stat) > state {
		f.running = stat[state] == "R"
	}
	if args, _ := os.ReadFile("/proc/" + strconv.Itoa(f.PID) + "/cmdline"); len(args) > 0 {
		f.Args = strings.Split(strings.TrimSuffix(string(args), "\x00"), "\x00")
	}
	return f
}

// procStat is the fields after the program's name, which may hold anything.
func procStat(pid int) []string {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
}

func foregroundFromPS(ctx context.Context, pid int) (f Foreground) {
	ps := func(pid int, columns ...string) []string {
		out, _ := run.Cmd{Name: "ps", Args: append([]string{"-ww", "-p", strconv.Itoa(pid)}, columns...)}.Output(ctx)
		return strings.Fields(string(out))
	}
	if group := ps(pid, "-o", "tpgid="); len(group) == 1 {
		f.PID, _ = strconv.Atoi(group[0])
	}
	if leader := ps(f.PID, "-o", "stat=", "-o", "args="); len(leader) > 1 {
		f.running, f.Args = leader[0][0] == 'R', leader[1:]
	}
	return f
}
