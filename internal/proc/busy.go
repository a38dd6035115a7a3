package proc

import (
	"bytes"
	"os"
	"strconv"
)

// Busy reports whether the process is computing, or ready to, and not waiting
// for something. Without /proc it never is.
func Busy(pid int) bool {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" R"))
}
