package agent

import (
	"bytes"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"devtool/internal/errs"
	"devtool/internal/store"
	"devtool/internal/textfile"
)

// Skill teaches an agent to run workers with devtool.
//
//go:embed skill.md
var Skill string

// skillMark is in our file, and tells it from a person's own of the same name.
const skillMark = "`devtool agent setup` wrote this file"

func (r Runtime) skillPath() string { return filepath.Join(r.Home(), "skills", "devtool", "SKILL.md") }

// readSkill gives nil where there is no file.
func (r Runtime) readSkill() (text []byte, ours bool, err error) {
	if err := r.requireSettings(); err != nil {
		return nil, false, err
	}
	text, _, err = textfile.Read(r.skillPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return text, bytes.Contains(text, []byte(skillMark)), err
}

func (r Runtime) addSkill() (Setup, error) {
	setup := Setup{Path: r.skillPath()}
	text, ours, err := r.readSkill()
	switch {
	case err != nil || string(text) == Skill:
		return setup, err
	case len(text) > 0 && !ours:
		return setup, errs.Refusef("%s is a skill of your own", setup.Path).WithHint("move it away, and run this again")
	}
	if err := os.MkdirAll(filepath.Dir(setup.Path), 0o700); err != nil {
		return setup, err
	}
	setup.Changed = true
	return setup, store.WriteFile(setup.Path, []byte(Skill), 0o600)
}

func (r Runtime) removeSkill() (Setup, error) {
	setup := Setup{Path: r.skillPath()}
	_, ours, err := r.readSkill()
	if err != nil || !ours {
		return setup, err
	}
	if err := os.Remove(setup.Path); err != nil {
		return setup, err
	}
	_ = os.Remove(filepath.Dir(setup.Path)) // only if it is empty
	setup.Changed = true
	return setup, nil
}
