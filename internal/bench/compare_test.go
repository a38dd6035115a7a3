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

// compare prints each side's median wall time, with how the first stands to the others.
func compare(b *testing.B, title string, rounds int, sides ...side) {
	b.Helper()
	printTimes(title, rounds, sides, measure(b, rounds, sides))
}

// compareAdded is compare for the time that each side takes beyond the floor's.
func compareAdded(b *testing.B, title string, rounds int, floor side, sides ...side) {
	b.Helper()
	times := measure(b, rounds, append([]side{floor}, sides...))
	floorTime, added := times[0], times[1:]
	for i := range added {
		added[i] -= floorTime
	}
	printTimes(fmt.Sprintf("%s, beyond the %.1f ms of %s", title, floorTime, floor.name), rounds, sides, added)
}

// measure runs the sides in turn, so that a busy machine slows all alike, and gives their medians.
func measure(b *testing.B, rounds int, sides []side) (medians []float64) {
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
	for _, sideTimes := range times {
		medians = append(medians, median(sideTimes))
	}
	return medians
}

func printTimes(title string, rounds int, sides []side, times []float64) {
	fmt.Printf("\n%s (median of %d)\n", title, rounds)
	ours := times[0]
	for i, theirs := range times {
		verdict := ""
		if i > 0 && theirs > ours {
			verdict = fmt.Sprintf("first is %.2fx faster", theirs/ours)
		} else if i > 0 {
			verdict = fmt.Sprintf("first takes %.2fx as long", ours/theirs)
		}
		fmt.Printf("  %-44s %10.1f ms  %s\n", sides[i].name, theirs, verdict)
	}
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2]) / float64(time.Millisecond)
}
