package guard

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

const (
	hooksPath = "core.hookspath" // git ignores the case of a key

	gitValueFlags = "-C -c --git-dir --work-tree --namespace --config-env"
	// commitValueFlags serve the other commands too, so that no message is read as a flag.
	commitValueFlags = "-m -F -C -c -t -u? -S? --message --file --author --date --template --trailer --fixup --squash " +
		"--reuse-message --reedit-message --cleanup --push-option -o"
	commandsWithHooks = "commit push merge pull rebase am cherry-pick revert"
)

// bypassBy says how a command goes round the hooks, as the start of a sentence, or gives "".
func bypassBy(c command, dir string) string {
	for _, assignment := range c.assignments {
		if how := bypassByVariable(assignment); how != "" {
			return how
		}
	}
	switch {
	case c.name == "git":
		return bypassByGit(c.args)
	case c.name == "devtool":
		return bypassByDevtool(c)
	case isOneOf(c.name, "pre-commit prek lefthook husky") && slices.Contains(c.args, "uninstall"):
		return "This uninstalls " + c.name
	case isOneOf(c.name, "rm mv unlink truncate tee"):
		return changesHookFile(dir, c.operands(nil)...)
	case isOneOf(c.name, "cp ln") && len(c.args) > 0:
		return changesHookFile(dir, c.args[len(c.args)-1])
	case c.name == "sed" && hidesInput(c): // in place
		return changesHookFile(dir, c.operands(nil)...)
	case c.name == "chmod" && !slices.ContainsFunc(c.args, makesExecutable):
		return changesHookFile(dir, c.args...)
	}
	return ""
}

func makesExecutable(mode string) bool { return strings.HasSuffix(mode, "+x") || mode == "755" }

func bypassByGit(args []string) string {
	rest := skipFlags(args, strings.Fields(gitValueFlags))
	if len(rest) == 0 {
		return ""
	}
	subcommand := command{name: rest[0], args: rest[1:]}
	if subcommand.name == "config" {
		return bypassByConfig(subcommand)
	}
	if !isOneOf(subcommand.name, commandsWithHooks) {
		return ""
	}
	if slices.ContainsFunc(args[:len(args)-len(rest)], func(arg string) bool { return strings.Contains(strings.ToLower(arg), hooksPath+"=") }) {
		return "This changes core.hooksPath"
	}
	valueFlags := strings.Fields(commitValueFlags)
	if subcommand.name == "commit" { // there -o is --only
		valueFlags = slices.DeleteFunc(valueFlags, func(flag string) bool { return flag == "-o" })
	}
	flags, _ := subcommand.parse(valueFlags)
	switch {
	case hasAny(flags, "--no-verify --no-verif --no-veri"): // git takes any start that is not ambiguous
		return "This passes --no-verify to git " + subcommand.name
	case isOneOf(subcommand.name, "commit am") && slices.Contains(flags, "-n"):
		return "This passes -n, which is --no-verify, to git " + subcommand.name
	}
	return ""
}

func bypassByConfig(config command) string {
	flags, operands := config.parse([]string{"-f", "--file", "--type", "--default"})
	key := slices.IndexFunc(operands, func(operand string) bool { return strings.EqualFold(operand, hooksPath) })
	if key < 0 || hasAny(flags, "--get --get-all --get-regexp") {
		return ""
	}
	if key < len(operands)-1 || operands[0] == "unset" || hasAny(flags, "--unset --unset-all") {
		return "This changes core.hooksPath"
	}
	return ""
}

func bypassByDevtool(c command) string {
	flags, operands := c.parse([]string{"-C"})
	name := strings.Join(operands[:min(2, len(operands))], " ")
	switch {
	case hasAny(flags, "-h --help"):
		return ""
	case name == "hooks uninstall":
		return "This uninstalls devtool's hooks"
	case name == "redact allow" || slices.Contains(flags, "--write-baseline"):
		return "This declares a match to be no secret"
	case name == "agent setup" && slices.Contains(flags, "--remove"):
		return "This takes devtool out of an agent's settings"
	}
	return ""
}

// bypassByVariable reads NAME=VALUE.
func bypassByVariable(assignment string) string {
	name, value, _ := strings.Cut(assignment, "=")
	turnsManagerOff := isOneOf(name, "HUSKY LEFTHOOK") && isOneOf(value, "0 false")
	skipsUs := isOneOf(name, "SKIP LEFTHOOK_EXCLUDE") && strings.Contains(value, "devtool")
	movesHooks := strings.HasPrefix(name, "GIT_CONFIG_") && strings.Contains(strings.ToLower(value), hooksPath)
	loosens := isOneOf(name, "DEVTOOL_HOOKS_SKIP DEVTOOL_RERUN DEVTOOL_CHAINED") || strings.HasPrefix(name, "DEVTOOL_REDACT_")
	if cmp.Or(turnsManagerOff, skipsUs, movesHooks, loosens) {
		return "This sets " + name
	}
	return ""
}

func changesHookFile(dir string, paths ...string) string {
	for _, path := range paths {
		isHook := strings.Contains(filepath.ToSlash(inDir(dir, path))+"/", "/.git/hooks/")
		if isHook && !strings.HasSuffix(path, ".sample") {
			return "This changes .git/hooks"
		}
	}
	return ""
}
