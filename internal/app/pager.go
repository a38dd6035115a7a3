package app

import (
	"context"
	"io"
	"os"
	"strings"

	"devtool/internal/run"
)

// Page shows text through the pager that git would use.
func (a *App) Page(ctx context.Context, text string, out, errOut io.Writer) error {
	pager := ""
	if repo, err := a.Repo(ctx); err == nil {
		pager, _ = repo.Pager(ctx) // without one, the text is printed
	}
	if _, err := run.LookPath(strings.SplitN(pager, " ", 2)[0]); err != nil {
		_, err := io.WriteString(out, text)
		return err
	}
	cmd := run.Shell(pager)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(text), out, errOut
	if _, set := os.LookupEnv("LESS"); !set {
		cmd.Env = []string{"LESS=FRX"} // as git sets it: colours, and no pager for one screen
	}
	return cmd.Run(context.WithoutCancel(ctx)) // Ctrl-C is the pager's
}
