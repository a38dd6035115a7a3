package bench

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

// BenchmarkRedactSize redacts one huge staged file with a match every 4 KB.
func BenchmarkRedactSize(b *testing.B) {
	ours := tool(b, "devtool")
	fmt.Printf("\nOne large file, redacted\n")
	for _, c := range []struct {
		megabytes int
		lineEnd   string
	}{{100, "\n"}, {1000, "\n"}, {10, " "}, {100, " "}} {
		repo := gittest.New(b)
		repo.Write(".ai-team/redacted.json", fmt.Sprintf(`{"phone": %q}`, loosePhone))
		block := strings.Repeat("the quick brown fox jumps over a lazy dog"+c.lineEnd, 95) + "555-666-7891" + c.lineEnd
		file, err := os.Create(filepath.Join(repo.Root, "big.txt"))
		if err != nil {
			b.Fatal(err)
		}
		out := bufio.NewWriter(file)
		for range c.megabytes * 1e6 / len(block) {
			_, _ = out.WriteString(block) // Flush reports it
		}
		if err := cmp.Or(out.Flush(), file.Close()); err != nil {
			b.Fatal(err)
		}
		repo.Git("add", "big.txt")
		start := time.Now()
		peak := peakMegabytes(b, run.Cmd{Name: ours, Args: []string{"redact", "staged"}, Dir: repo.Root})
		shape := map[string]string{"\n": "in lines", " ": "on one line"}[c.lineEnd]
		fmt.Printf("  %5d MB %-12s %7.2f s  %4d MB at most in our process\n", c.megabytes, shape, time.Since(start).Seconds(), peak)
		_ = os.RemoveAll(repo.Root)
	}
}

// peakMegabytes runs cmd and watches its own high-water mark, which only Linux
// shows apart from its children's. Elsewhere it gives 0.
func peakMegabytes(b *testing.B, cmd run.Cmd) (peak int) {
	cmd.Stdout = &run.Tail{}
	process, err := cmd.Start(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- process.Wait() }()
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.PID()))
		_, mark, _ := strings.Cut(string(status), "VmHWM:")
		kilobytes := 0
		_, _ = fmt.Sscan(mark, &kilobytes)
		peak = max(peak, kilobytes/1000)
		select {
		case err := <-done:
			if err != nil {
				b.Fatal(err)
			}
			return peak
		case <-time.After(5 * time.Millisecond):
		}
	}
}
