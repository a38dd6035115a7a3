package ui

import (
	"fmt"
	"os"
	"sync/atomic"
)

var debug atomic.Bool

// EnableDebug turns Debugf on for the rest of the process.
func EnableDebug() { debug.Store(true) }

// Debugf traces one step on stderr under --debug. Never pass it a secret.
func Debugf(format string, args ...any) {
	if debug.Load() {
		fmt.Fprintln(os.Stderr, "debug:", Safe(fmt.Sprintf(format, args...)))
	}
}
