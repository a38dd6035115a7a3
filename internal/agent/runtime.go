package agent

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/words"
)

// Runtime is one coding agent's program, with the user's settings applied.
type Runtime struct {
	Name string

	argTemplates argTemplates
	flags        optionFlags
	homeVariable string // moves the runtime's folder from ~/.NAME
	layout       layout
	hooks        hookFile
	result       func(stdout []byte) result
	daemon       daemon
	foreign      bool // only the settings describe it

	settings config.AgentRuntime
}

// argTemplates are the arguments of each way to run, with placeholders.
type argTemplates struct{ start, resume, headless, headlessResume []string }

// optionFlags spell each setting for one runtime; "" means that it has no such flag.
type optionFlags struct {
	model, agent, allow, deny, addDir string

	prompt []string // flags whose value is the prompt; none where it is a positional
}

// Names lists the runtimes that are built in.
func Names() []string { return NamesIn(config.Agent{}) }

// NamesIn lists those that the settings add too.
func NamesIn(settings config.Agent) []string {
	var names []string
	for _, r := range withSettings(settings) {
		names = append(names, r.Name)
	}
	return names
}

// withSettings gives every runtime, unchecked, which is enough to read its files.
func withSettings(settings config.Agent) []Runtime {
	all := runtimes()
	for _, name := range slices.Sorted(maps.Keys(settings.Others)) {
		own := settings.Others[name]
		all = append(all, otherRuntime(name, own.Start, own.Resume, own.Headless, own.HeadlessResume))
	}
	byName := settings.Runtimes()
	for i := range all {
		r := &all[i]
		r.settings = byName[r.Name]
		override(&r.argTemplates.start, r.settings.Start)
		override(&r.argTemplates.resume, r.settings.Resume)
		override(&r.argTemplates.headless, r.settings.Headless)
		override(&r.argTemplates.headlessResume, r.settings.HeadlessResume)
	}
	return all
}

func override(form *[]string, with []string) {
	if len(with) > 0 {
		*form = with
	}
}

// Find gives the runtime called name, or the default one for "". It fails
// rather than run an agent without a restriction that the settings ask for.
func Find(cfg *config.Config, name string) (Runtime, error) {
	name = cmp.Or(name, cfg.Agent.Default)
	if err := cfg.RequireTrust("agent." + name); err != nil {
		return Runtime{}, err
	}
	for _, r := range withSettings(cfg.Agent) {
		if r.Name == name {
			return r, r.checkOptions()
		}
	}
	names := NamesIn(cfg.Agent)
	err := errs.Errorf("%q is not an agent runtime", name)
	if meant := words.Nearest(name, names); meant != "" {
		return Runtime{}, err.WithHint("did you mean %s?", meant)
	}
	return Runtime{}, err.WithHint("the runtimes are %s; [agent.NAME] in your config adds one", strings.Join(names, ", "))
}

// FindInstalled is Find that also fails when the runtime's program is missing.
func FindInstalled(cfg *config.Config, name string) (Runtime, error) {
	r, err := Find(cfg, name)
	if err != nil {
		return r, err
	}
	return r, r.checkInstalled()
}

// Home is the folder of the runtime's sessions and settings, or "" without a home.
func (r Runtime) Home() string {
	return config.ExpandHome(cmp.Or(r.settings.Home, os.Getenv(r.homeVariable), "~/."+r.Name))
}

// environment keeps the agent and its hook on our files. A pane would
// otherwise have those of whoever started the tmux server.
func (r Runtime) environment() []string {
	var env []string
	if !r.foreign && cmp.Or(r.settings.Home, os.Getenv(r.homeVariable)) != "" {
		env = append(env, r.homeVariable+"="+r.Home())
	}
	for _, name := range []string{"XDG_STATE_HOME", "XDG_CONFIG_HOME", "DEVTOOL_REGISTRY"} {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}
