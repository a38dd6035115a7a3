package relaytest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"devtool/internal/tmux/tmuxtest"
)

// Kind is what a stand-in saw.
type Kind string

// The kinds.
const (
	Started  Kind = "started"  // in a pane, and ready for input; Text is its first prompt
	Headless Kind = "headless" // Text is the prompt
	Pasted   Kind = "pasted"   // the first bytes of a message arrived
	Typed    Kind = "typed"    // Text was submitted in the pane
	Verdict  Kind = "verdict"  // Text is "yes COMMAND" or "no COMMAND"
	Script   Kind = "script"   // osascript ran
)

// Record is one thing that a stand-in saw.
type Record struct {
	Kind             Kind
	Runtime, Session string
	Text, Dir        string
	Args             []string
	PID, Parent      int
	HasToken         bool // it inherited the bot's token
	At               time.Time
}

const (
	logFile  = ".standin.jsonl"
	gateFile = ".standin.gate"
)

func appendLine[T any](path string, value T) {
	line, _ := json.Marshal(value)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if f, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		_, _ = f.Write(append(line, '\n'))
		_ = f.Close()
	}
}

// Records lists what the stand-ins saw of one kind, in order.
func (w *World) Records(kind Kind) []Record {
	data, _ := os.ReadFile(filepath.Join(w.Home, logFile))
	var records []Record
	for line := range bytes.Lines(data) {
		var r Record
		if bytes.HasPrefix(line, []byte(`{"Kind":"`+kind+`"`)) && json.Unmarshal(line, &r) == nil {
			records = append(records, r)
		}
	}
	return records
}

// Saw waits for a record with exactly that text.
func (w *World) Saw(kind Kind, text string) (found Record) {
	w.t.Helper()
	tmuxtest.Eventually(w.t, string(kind)+": "+text, func() bool {
		records := w.Records(kind)
		i := slices.IndexFunc(records, func(r Record) bool { return r.Text == text })
		if i >= 0 {
			found = records[i]
		}
		return i >= 0
	})
	return found
}

// Hold keeps a headless stand-in whose prompt starts with "slow" running until Release.
func (w *World) Hold() { w.Write(gateFile, "") }

// Release ends Hold.
func (w *World) Release() { _ = os.Remove(filepath.Join(w.Home, gateFile)) }

// AwaitActivity calls cause, and returns as soon as any stand-in records anything.
func (w *World) AwaitActivity(cause func()) {
	w.t.Helper()
	size := func() int64 {
		info, err := os.Stat(filepath.Join(w.Home, logFile))
		w.Must(err)
		return info.Size()
	}
	before := size()
	cause()
	for start := time.Now(); size() == before; time.Sleep(100 * time.Microsecond) {
		if time.Since(start) > time.Minute {
			w.t.Fatal("no stand-in saw anything")
		}
	}
}
