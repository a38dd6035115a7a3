package bench

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"devtool/internal/run"
)

// tool is the path of a program that `make bench` has put in BENCH_BIN.
func tool(b *testing.B, name string) string {
	b.Helper()
	path := filepath.Join(os.Getenv("BENCH_BIN"), name)
	if _, err := os.Stat(path); err != nil {
		b.Fatalf("%v; run this through `make bench`", err)
	}
	return path
}

// side is one contestant.
type side struct {
	name  string
	work  func() error
	reset func() // runs untimed before each round; may be nil
}

// command is a side that runs cmd, which must exit with 0 or one of the statuses given.
func command(b *testing.B, name string, cmd run.Cmd, statuses ...int) side {
	cmd.Stdout = io.Discard
	return side{name: name, work: func() error {
		err := cmd.Run(b.Context())
		if slices.ContainsFunc(statuses, func(status int) bool { return run.Exited(err, status) }) {
			return nil
		}
		return err
	}}
}

// compare runs the sides in turn, so that a busy machine slows all alike. It
// prints each median wall time, with how the first side stands to the others.
func compare(b *testing.B, title, target string, rounds int, sides ...side) {
	b.Helper()
	times := make([][]time.Duration, len(sides))
	for round := range rounds + 1 {
		for i, s := range sides {
			if s.reset != nil {
				s.reset()
			}
			start := time.Now()
			if err := s.work(); err != nil {
				b.Fatalf("%s: %v", s.name, err)
			}
			if round > 0 { // the first warms the caches
				times[i] = append(times[i], time.Since(start))
			}
		}
	}
	fmt.Printf("\n%s (target: %s; median of %d)\n", title, target, rounds)
	ours := median(times[0])
	for i, s := range sides {
		theirs := median(times[i])
		verdict := ""
		if i > 0 && theirs > ours {
			verdict = fmt.Sprintf("first is %.2fx faster", theirs/ours)
		} else if i > 0 {
			verdict = fmt.Sprintf("first takes %.2fx as long", ours/theirs)
		}
		fmt.Printf("  %-44s %10.1f ms  %s\n", s.name, theirs, verdict)
	}
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2]) / float64(time.Millisecond)
}
