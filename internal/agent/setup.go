package agent

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"devtool/internal/errs"
	"devtool/internal/run"
	"devtool/internal/store"
	"devtool/internal/textfile"
)

// hookTimeout is the seconds that a runtime is told to allow our hook.
const hookTimeout = "10"

// hookFile is where and how a runtime is told about hooks. In each,
// "hooks" maps an event to a list of entries.
type hookFile struct {
	path    string // below the runtime's home
	empty   string // a file without hooks, where "{}" will not do
	events  []string
	entry   func(command string) string
	unnamed bool   // its events do not say which they are
	note    string // what the user must still do
}

func nestedEntry(command string) string {
	return `{"hooks":[{"type":"command","command":` + jsonString(command) + `,"timeout":` + hookTimeout + `}]}`
}

func flatEntry(command string) string {
	return `{"type":"command","bash":` + jsonString(command) + `,"timeoutSec":` + hookTimeout + `}`
}

func jsonString(text string) string { return string(hujson.String(text)) }

// Setup is the outcome of editing a runtime's settings.
type Setup struct {
	Path    string
	Changed bool
	Note    string
}

// AddHook makes the runtime call program on each event. All else in its
// settings stays as it was written.
func (r Runtime) AddHook(program string) (Setup, error) {
	setup, err := r.editHooks(func(doc *document) error {
		for _, event := range r.hooks.events {
			command := run.Quote(program) + " agent hook " + r.Name
			if r.hooks.unnamed {
				command += " " + event
			}
			list, err := doc.eventList(event)
			if err != nil {
				return err
			}
			present := false
			removeEntries(list, func(other string) bool {
				keep := other == command && !present
				present = present || keep
				return !keep && r.isOurs(other)
			})
			if !present {
				doc.appendEntry(list, r.hooks.entry(command))
			}
		}
		return nil
	})
	setup.Note = r.hooks.note
	return setup, err
}

// RemoveHook undoes AddHook.
func (r Runtime) RemoveHook() (Setup, error) {
	return r.editHooks(func(doc *document) error {
		doc.removeEverywhere(r.isOurs)
		return nil
	})
}

// HasHook reports whether the settings of the session's runtime call our hook.
func (s *Sessions) HasHook(session Session) bool {
	r, _ := s.runtime(session.Runtime)
	settings, _, _ := textfile.Read(r.hookPath())
	return bytes.Contains(settings, []byte("agent hook"))
}

func (r Runtime) hookPath() string { return filepath.Join(r.Home(), filepath.FromSlash(r.hooks.path)) }

// isOurs takes any program, since devtool may have moved, but no longer command line.
func (r Runtime) isOurs(command string) bool {
	program, event, found := strings.Cut(command, " agent hook "+r.Name)
	isQuoted := strings.HasPrefix(program, "'") && strings.HasSuffix(program, "'")
	isWord := isQuoted || !strings.Contains(program, " ")
	nothingFollows := event == "" || slices.Contains(r.hooks.events, strings.TrimSpace(event))
	return found && isWord && nothingFollows
}

func (r Runtime) editHooks(edit func(*document) error) (Setup, error) {
	if r.Home() == "" {
		return Setup{}, errs.Errorf("cannot find the settings of %s", r.Name).WithHint("set HOME or %s", r.homeVariable)
	}
	setup := Setup{Path: r.hookPath()}
	before, form, err := textfile.Read(setup.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return setup, err
	}
	empty := []byte(cmp.Or(r.hooks.empty, "{}\n"))
	if len(bytes.TrimSpace(before)) == 0 {
		before = empty
	}
	doc, err := parseDocument(before)
	if err == nil {
		err = edit(doc)
	}
	if err != nil {
		return setup, errs.Errorf("%s: %w", setup.Path, err).WithHint("the file was left as it is; repair it and try again")
	}
	after := doc.root.Pack()
	setup.Changed = !bytes.Equal(before, after)
	if !setup.Changed {
		return setup, nil
	}
	if info, err := os.Lstat(setup.Path); err == nil && info.Mode().IsRegular() && bytes.Equal(after, empty) {
		return setup, os.Remove(setup.Path)
	}
	if err := os.MkdirAll(filepath.Dir(setup.Path), 0o700); err != nil {
		return setup, err
	}
	return setup, store.WriteFile(setup.Path, form.Encode(after), store.ModeOr(setup.Path, 0o600))
}
