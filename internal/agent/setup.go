package agent

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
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
const hookTimeout = 10

// hookFile is where and how a runtime is told about hooks. In each,
// "hooks" maps an event to a list of entries.
type hookFile struct {
	path     string // below the runtime's home
	empty    string // a file without hooks, where "{}" will not do
	events   []string
	guarded  []string       // the events at which a hook can stop the agent
	timeouts map[string]int // of the events that may not have hookTimeout
	entry    func(command string, timeout int) string
	unnamed  bool // its events do not say which they are

	note, guardNote string // what the user must still do, or know
}

func nestedEntry(command string, timeout int) string {
	return fmt.Sprintf(`{"hooks":[{"type":"command","command":%s,"timeout":%d}]}`, jsonString(command), timeout)
}

// flatEntry gives the command twice: older versions read only "bash", which is not run on Windows.
func flatEntry(command string, timeout int) string {
	return fmt.Sprintf(`{"type":"command","bash":%s,"command":%[1]s,"timeoutSec":%d}`, jsonString(command), timeout)
}

func jsonString(text string) string { return string(hujson.String(text)) }

// Part is something of ours in a runtime's settings.
type Part string

// The values are the words that users see. The first two are also the subcommands that a runtime calls.
const (
	HookPart  Part = "hook"
	GuardPart Part = "guard"
	SkillPart Part = "skill"
)

// Setup is the outcome of editing a runtime's settings.
type Setup struct {
	Path    string
	Changed bool
	Notes   []string
}

// Add puts a part, which calls program, into the runtime's settings. All else stays as it was written.
func (r Runtime) Add(part Part, program string) (Setup, error) {
	if part == SkillPart {
		return r.addSkill()
	}
	events, notes := r.hooks.events, []string{r.hooks.note}
	if part == GuardPart {
		events, notes = r.hooks.guarded, append(notes, r.hooks.guardNote)
	}
	setup, err := r.editHooks(func(doc *document) error {
		for _, event := range events {
			if err := r.addEntry(doc, part, program, event); err != nil {
				return err
			}
		}
		return nil
	})
	setup.Notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	return setup, err
}

// addEntry leaves the event with one entry for the part.
func (r Runtime) addEntry(doc *document, part Part, program, event string) error {
	command := run.Quote(filepath.ToSlash(program)) + r.callOf(part) // backslashes would need quotes that only sh reads
	if r.hooks.unnamed && part == HookPart {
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
		return !keep && r.isOurs(part, other)
	})
	if !present {
		doc.appendEntry(list, r.hooks.entry(command, cmp.Or(r.hooks.timeouts[event], hookTimeout)))
	}
	return nil
}

func (r Runtime) callOf(part Part) string { return " agent " + string(part) + " " + r.Name }

// Remove undoes Add.
func (r Runtime) Remove(part Part) (Setup, error) {
	if part == SkillPart {
		return r.removeSkill()
	}
	return r.editHooks(func(doc *document) error {
		doc.removeEverywhere(func(command string) bool { return r.isOurs(part, command) })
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
func (r Runtime) isOurs(part Part, command string) bool {
	program, event, found := strings.Cut(command, r.callOf(part))
	isQuoted := strings.HasPrefix(program, "'") && strings.HasSuffix(program, "'")
	isWord := isQuoted || !strings.Contains(program, " ")
	nothingFollows := event == "" || slices.Contains(r.hooks.events, strings.TrimSpace(event))
	return found && isWord && nothingFollows
}

func (r Runtime) requireSettings() error {
	switch {
	case r.foreign:
		return errs.Refusef("devtool does not know where %s keeps its settings", r.Name).
			WithHint("if it has hooks like claude's, have them run `devtool%s` and `devtool%s`", r.callOf(HookPart), r.callOf(GuardPart))
	case r.Home() == "":
		return errs.Errorf("cannot find the settings of %s", r.Name).WithHint("set HOME or %s", r.homeVariable)
	}
	return nil
}

func (r Runtime) editHooks(edit func(*document) error) (Setup, error) {
	if err := r.requireSettings(); err != nil {
		return Setup{}, err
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
