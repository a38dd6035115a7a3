package app

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/store"
	"devtool/internal/textfile"
	"devtool/release"
)

// InitRelease gives the [release] table that fits the project. With write, it adds it to the team's file.
func (a *App) InitRelease(ctx context.Context, options release.Options, write bool) (table string, err error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return "", err
	}
	path := filepath.Join(repo.Root, config.TeamFile)
	if write {
		if err := repo.RequireWorktree(); err != nil {
			return "", err
		}
		if _, _, err := readWithoutRelease(path); err != nil { // before the slow part
			return "", err
		}
	}
	stop := a.Events.Progress(func() string { return "Reading the last releases" })
	table, err = release.Propose(ctx, repo, cfg, options)
	stop()
	if err != nil || !write {
		return table, err
	}
	text, form, err := readWithoutRelease(path)
	if err != nil {
		return "", err
	}
	if len(text) > 0 {
		text = append(bytes.TrimRight(text, "\n"), "\n\n"...)
	}
	const readableByAll = 0o644 // it is committed
	return table, store.WriteFile(path, form.Encode(append(text, table...)), store.ModeOr(path, readableByAll))
}

// readWithoutRelease reads the team's file, which need not exist, if a [release] table may be added to it.
func readWithoutRelease(path string) ([]byte, textfile.Form, error) {
	const byHand = "`devtool release init --dry-run` prints the table, for you to merge by hand"
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() { // a cloned link may lead anywhere
		return nil, textfile.Form{}, errs.Refusef("%s is not a plain file", config.TeamFile).WithHint(byHand)
	}
	text, form, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, form, nil
	}
	var tables struct{ Release *struct{} }
	if err == nil {
		err = toml.Unmarshal(text, &tables)
	}
	if err == nil && tables.Release != nil {
		err = errs.Refusef("%s has a [release] table already", config.TeamFile).WithHint(byHand)
	}
	return text, form, err
}
