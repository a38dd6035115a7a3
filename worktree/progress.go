package worktree

import (
	"regexp"
	"strings"
	"time"

	"devtool/internal/ui"
	"devtool/internal/words"
)

// tailLines is how much of a failed step's output is shown.
const tailLines = 20

func since(start time.Time) string {
	elapsed := time.Since(start)
	if elapsed < time.Second {
		return elapsed.Round(time.Millisecond).String()
	}
	return elapsed.Round(100 * time.Millisecond).String()
}

func (p *Project) line(style ui.Style, mark, label, note string) {
	if width := p.term.Err.Width(); width > 0 {
		label = words.Truncate(words.Safe(label), max(width-len(note)-5, 20))
	}
	p.term.Err.Printf("%s %s  %s\n", p.term.Err.Paint(style, mark), words.Safe(label), p.term.Err.Paint(ui.Dim, note))
}

func (p *Project) finished(label string, start time.Time) {
	p.line(ui.Green, "✓", label, since(start))
}
func (p *Project) failed(label string, start time.Time) { p.line(ui.Red, "✗", label, since(start)) }
func (p *Project) skipped(label, why string)            { p.line(ui.Dim, "-", label, why) }

// waitingOn shows a line once. Progress would draw over a password prompt.
func (p *Project) waitingOn(label string) (erase func()) {
	if !p.term.Err.IsTerminal() {
		return func() {}
	}
	p.term.Err.Printf("%s ", words.Truncate("… "+words.Safe(label), max(p.term.Err.Width()-2, 20)))
	return func() { p.term.Err.Printf("\r\x1b[K") }
}

// lastLines gives the end of a program's output as a terminal would have left it.
func lastLines(output string, n int) []string {
	output = regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]`).ReplaceAllString(output, "")
	var lines []string
	for line := range strings.SplitSeq(output, "\n") {
		line = strings.TrimRight(line, "\r ")
		if line = line[strings.LastIndexByte(line, '\r')+1:]; line != "" {
			lines = append(lines, line)
		}
	}
	return lines[max(0, len(lines)-n):]
}
