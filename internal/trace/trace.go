// Package trace is the log that --debug switches on.
package trace

import (
	"fmt"
	"os"
	"sync/atomic"

	"devtool/internal/words"
)

var debug atomic.Bool

// Enable turns Printf on for the rest of the process.
func Enable() { debug.Store(true) }

// Enabled lets a hot loop skip the work of preparing a line.
func Enabled() bool { return debug.Load() }

// Printf traces one step on stderr under --debug. Never pass it a secret.
func Printf(format string, args ...any) {
	if debug.Load() {
		fmt.Fprintln(os.Stderr, "debug:", words.Safe(fmt.Sprintf(format, args...)))
	}
}
