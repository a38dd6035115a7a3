package worktree

import (
	"context"
	"strconv"
	"time"

	"devtool/internal/errs"
	"devtool/worktree/internal/editor"
	"devtool/worktree/internal/naming"
)

// chooseEditor settles the mode as "editor", or as "none" where one was neither asked for nor found.
func (l *Launcher) chooseEditor() error {
	wanted := l.options.Mode == "editor"
	chosen, found, err := l.project.findEditor(wanted)
	switch {
	case err != nil:
		return err
	case !found && wanted:
		return errs.Errorf("no editor was found").WithHint(`put VS Code's "code" on PATH, or set editor = "COMMAND {path}" under [worktree]`)
	case !found:
		l.options.Mode = "none"
	case l.options.needsVSCode() && !chosen.IsVSCode():
		return errs.Errorf("--clean and --profile are for VS Code and its forks, not %s", chosen.Name()).WithHint("leave them out")
	default:
		l.options.Mode = "editor"
		l.editor = chosen
	}
	return nil
}

// findEditor gives the configured editor, else one on PATH, else on request that of $EDITOR.
func (p *Project) findEditor(wanted bool) (chosen editor.Editor, found bool, err error) {
	if err := p.cfg.RequireTrust("worktree.editor"); err != nil {
		return chosen, false, err
	}
	if template := p.cfg.Worktree.Editor; template != "" {
		chosen, err = editor.Parse(template)
		if err != nil {
			return chosen, false, errs.Errorf("%s: worktree.editor: %w", p.cfg.Origin("worktree.editor"), err)
		}
		return chosen, true, nil
	}
	chosen, found = editor.Find()
	if !found && wanted {
		chosen, found = editor.FromEnvironment() // usually one that takes over the terminal, so only on request
	}
	return chosen, found, nil
}

func (l *Launcher) openEditor(ctx context.Context, w *Workspace) error {
	start := time.Now()
	var flags []string
	if l.editor.IsVSCode() {
		extension, err := editor.ExtensionFlags(w.Path)
		if err != nil {
			return err
		}
		flags = []string{"--new-window", "--profile", l.options.Profile}
		if l.options.Profile == "" {
			data := l.editor.Data(w.Path)
			if err := data.Make(ctx, l.options.Clean); err != nil {
				return err
			}
			flags = []string{"--new-window", "--user-data-dir", data.Path}
		}
		flags = append(flags, extension...)
	}
	values := naming.Values{"path": w.Path, "issue": naming.Number(w.Issue), "branch": w.Branch, "port": strconv.Itoa(w.Port)}
	if err := l.runAttached(ctx, w, l.editor.Command(values, flags...)); err != nil {
		return errs.Errorf("cannot open the editor: %w", err).WithHint("the worktree is ready; check worktree.editor, or pass --no-launch")
	}
	l.project.stepDone(l.Describe(), start)
	return nil
}
