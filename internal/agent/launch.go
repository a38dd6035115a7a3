package agent

import (
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/run"
)

// Launch is one way to run a runtime. No shell ever sees it.
type Launch struct {
	Argv      []string
	Stdin     string // the prompt, where it is not among Argv
	SessionID string // "" where the runtime picks the id itself
}

func (r Runtime) interactiveLaunch(session Session, prompt string) (Launch, error) {
	key, form, id := "resume", r.argTemplates.resume, session.ID
	if session.New {
		key, form, id = "start", r.argTemplates.start, session.Key
	}
	launch, err := r.launchAs(key, form, id, prompt)
	if err == nil && r.foreign && launch.Stdin != "" {
		err = errs.Errorf("agent.%s.%s has no place for the prompt", r.Name, key).WithHint("put {prompt} among its arguments")
	}
	return launch, err
}

func (r Runtime) headlessLaunch(session Session, prompt string) (Launch, error) {
	if session.New {
		return r.launchAs("headless", r.argTemplates.headless, session.Key, prompt)
	}
	return r.launchAs("headless_resume", r.argTemplates.headlessResume, session.ID, prompt)
}

// launchAs fails for a way to run that the settings of an added agent leave out.
func (r Runtime) launchAs(key string, form []string, id, prompt string) (Launch, error) {
	if len(form) == 0 && key != "start" {
		return Launch{}, errs.Refusef("agent.%s.%s is not set", r.Name, key).WithHint("set it to the arguments for that, if %s has any", r.Name)
	}
	return r.launch(form, id, prompt), nil
}

// picksOwnID reports whether a new session's id must be learnt from the runtime's hook or files.
func (r Runtime) picksOwnID() bool {
	return !r.foreign && !slices.ContainsFunc(r.argTemplates.start, func(word string) bool { return strings.Contains(word, "{id}") })
}

// checkInstalled fails when the program is missing. tmux would open a pane for it all the same.
func (r Runtime) checkInstalled() error {
	if _, err := run.LookPath(r.command()[0]); err != nil {
		return errs.Errorf("cannot run %s: %w", r.command()[0], run.ErrNotFound).
			WithHint("install it, or name its program in agent.%s.command", r.Name)
	}
	return nil
}

func (r Runtime) command() []string {
	if len(r.settings.Command) == 0 {
		return []string{r.Name}
	}
	return slices.Concat([]string{config.ExpandHome(r.settings.Command[0])}, r.settings.Command[1:])
}

func (r Runtime) launch(form []string, id, prompt string) Launch {
	l := Launch{Argv: r.command(), Stdin: prompt}
	if !slices.Contains(form, "{options}") { // an override must not shed deny_tools by accident
		form = slices.Concat([]string{"{options}"}, form)
	}
	for _, word := range form {
		if strings.Contains(word, "{id}") {
			l.SessionID = id
		}
		if strings.Contains(word, "{prompt}") {
			l.Stdin = ""
		}
		switch word {
		case "{options}":
			l.Argv = append(l.Argv, r.options()...)
		case "{prompt}":
			l.Argv = r.withPrompt(l.Argv, prompt)
		default:
			l.Argv = append(l.Argv, strings.NewReplacer("{id}", id, "{prompt}", prompt).Replace(word))
		}
	}
	return l
}

// withPrompt keeps a prompt from being read as a flag or, when it is one word
// such as "logout", as a subcommand.
func (r Runtime) withPrompt(argv []string, prompt string) []string {
	last := argv[len(argv)-1]
	isValue := slices.Contains(r.flags.prompt, last)
	couldBeMisread := strings.HasPrefix(prompt, "-") || !r.foreign && !strings.ContainsAny(prompt, " \n")
	switch {
	case prompt == "" && isValue:
		return argv[:len(argv)-1]
	case prompt == "":
		return argv
	case couldBeMisread && !isValue && last != "--":
		return append(argv, "--", prompt)
	}
	return append(argv, prompt)
}

// option is one setting, and the flag that carries each of its values.
type option struct {
	key, flag string
	values    []string
}

func (r Runtime) configured() []option {
	dirs := slices.Clone(r.settings.AddDirs)
	for i, dir := range dirs {
		dirs[i] = config.ExpandHome(dir)
	}
	all := []option{
		{"model", r.flags.model, []string{r.settings.Model}},
		{"agent", r.flags.agent, []string{r.settings.Agent}},
		{"allow_tools", r.flags.allow, r.settings.AllowTools},
		{"deny_tools", r.flags.deny, r.settings.DenyTools},
		{"add_dirs", r.flags.addDir, dirs},
	}
	return slices.DeleteFunc(all, func(o option) bool { return strings.Join(o.values, "") == "" })
}

func (r Runtime) options() []string {
	var args []string
	for _, o := range r.configured() {
		for _, value := range o.values {
			args = append(args, o.flag, value)
		}
	}
	return append(args, r.settings.Args...)
}

func (r Runtime) checkOptions() error {
	for _, o := range r.configured() {
		if o.flag == "" {
			return errs.Errorf("agent.%s.%s is set, but %s has no flag for it", r.Name, o.key, r.Name).
				WithHint("remove it, and pass the runtime's own flags in agent.%s.args", r.Name)
		}
		if slices.ContainsFunc(o.values, func(value string) bool { return strings.HasPrefix(value, "-") }) {
			return errs.Errorf("agent.%s.%s has a value that starts with a dash", r.Name, o.key).
				WithHint("flags belong in agent.%s.args", r.Name)
		}
	}
	return nil
}
