package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"devtool/internal/app"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/worktree"
)

// worktreeView shows work on worktrees on a terminal.
func worktreeView(terminal *ui.Terminal) app.WorktreeView {
	// Captured, our stdout holds only the result.
	streams := worktree.Streams{In: terminal.In, Out: terminal.Err.Raw(), Err: terminal.Err.Raw()}
	if terminal.Out.IsTerminal() {
		streams.Out = terminal.Out.Raw()
	}
	printer := &worktreePrinter{Terminal: terminal}
	return app.WorktreeView{Events: printer.show, Streams: streams}
}

// worktreePrinter writes a line for each event to standard error.
type worktreePrinter struct {
	*ui.Terminal
	eraseBusy func()
}

func (p *worktreePrinter) show(event worktree.Event) {
	switch e := event.(type) {
	case worktree.Busy:
		p.eraseBusy = p.showBusy(e)
	case worktree.Idle:
		p.eraseBusy()
	case worktree.StepDone:
		p.showStep(ui.Green, "✓", e.Label, stepTime(e.Took))
	case worktree.StepSkipped:
		p.showStep(ui.Dim, "-", e.Label, e.Reason)
	case worktree.StepFailed:
		p.showStep(ui.Red, "✗", e.Label, stepTime(e.Took))
		for _, line := range e.Output {
			p.Err.Printf("  │ %s\n", words.Safe(line))
		}
	case worktree.Removing:
		p.leave(e)
	case worktree.Running:
		p.Err.Printf("%s\n", p.Err.Paint(ui.Bold, "== "+words.Safe(e.Branch)))
	case worktree.Note:
		p.Err.Printf("%s\n", words.Safe(e.Text))
	case worktree.Warning:
		p.Warnf("%s", e.Text)
	case worktree.Hint:
		p.Hintf("%s", e.Text)
	case worktree.Failure:
		p.PrintError(e.Err)
	}
}

// narrowestLabel keeps a label readable on a terminal that is too narrow for its line.
const narrowestLabel = 20

func (p *worktreePrinter) showStep(style ui.Style, mark, label, note string) {
	const margins = 5 // the mark, three spaces, and the last column, where a terminal would wrap
	label = words.Safe(label)
	if width := p.Err.Width(); width > 0 {
		label = words.Truncate(label, max(width-len(note)-margins, narrowestLabel))
	}
	p.Err.Printf("%s %s  %s\n", p.Err.Paint(style, mark), label, p.Err.Paint(ui.Dim, note))
}

func (p *worktreePrinter) showBusy(busy worktree.Busy) (erase func()) {
	if !busy.MayPrompt {
		start := time.Now()
		return p.Progress(func() string {
			return fmt.Sprintf("… %s  %ds  %s", busy.Label, int(time.Since(start).Seconds()), busy.LastLine())
		})
	}
	if !p.Err.IsTerminal() {
		return func() {}
	}
	// Drawn only once, since progress would draw over a password prompt.
	const margins = 2 // a space, and the last column
	p.Err.Printf("%s ", words.Truncate("… "+words.Safe(busy.Label), max(p.Err.Width()-margins, narrowestLabel)))
	return func() { p.Err.Printf("\r\x1b[K") }
}

// leave moves this process out of a folder that is about to be deleted.
func (p *worktreePrinter) leave(removing worktree.Removing) {
	here, _ := os.Getwd() // without one, there is nothing to leave
	if resolved, err := filepath.EvalSymlinks(here); err == nil {
		here = resolved
	}
	if rel, err := filepath.Rel(removing.Path, here); err == nil && filepath.IsLocal(rel) {
		p.Hintf("your shell's folder is going; change to %s", removing.MainPath)
		_ = os.Chdir(removing.MainPath) // programs that we start need one
	}
}

func stepTime(took time.Duration) string {
	if took < time.Second {
		return took.Round(time.Millisecond).String()
	}
	return took.Round(time.Second / 10).String()
}
