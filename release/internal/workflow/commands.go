package workflow

import (
	"slices"
	"strings"
)

// wrapper tells whether a program runs its arguments as a command from PATH,
// and which of its flags take a value.
func wrapper(program string) (valued []string, ok bool) {
	switch program {
	case "sudo":
		return []string{"-u", "-g"}, true
	case "env":
		return []string{"-u", "-C"}, true
	case "timeout":
		return []string{"-s", "-k"}, true
	case "xargs":
		return []string{"-n", "-I", "-P", "-L", "-d"}, true
	case "xvfb-run":
		return []string{"-s", "-n", "-e", "-f", "--server-args"}, true
	case "nice":
		return []string{"-n"}, true
	}
	return nil, slices.Contains([]string{"exec", "nohup", "time", "command", "call"}, program)
}

// unwrap finds the command behind `sudo -E env A=b timeout 60 ...`.
func unwrap(words []string) []string {
	for len(words) > 1 {
		valued, ok := wrapper(words[0])
		if !ok || words[0] == "command" && strings.EqualFold(words[1], "-v") {
			break
		}
		for words = words[1:]; len(words) > 0 && isOption(words[0]); words = words[1:] {
			if strings.HasPrefix(words[0], "PATH=") && addsBin(words[0]) {
				return nil
			}
			if slices.Contains(valued, words[0]) && len(words) > 1 {
				words = words[1:]
			}
		}
	}
	return words
}

// isOption covers flags, variables and timeout's length of time.
func isOption(word string) bool {
	return word == "" || strings.ContainsAny(word[:1], "-0123456789") || strings.Contains(word, "=")
}

// runsInlineScript recognises `bash -c SCRIPT` and `sh -ec SCRIPT`.
func runsInlineScript(program string, args []string) bool {
	isShell := program == "bash" || program == "sh"
	return isShell && len(args) > 1 && strings.HasSuffix(args[0], "c")
}

func installsGlobally(program string, args []string) bool {
	has := func(words ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(words, arg) })
	}
	switch program {
	case "npm", "pnpm", "yarn", "bun", "deno":
		return has("-g", "--global", "--location=global", "global") && has("install", "i", "add")
	case "corepack", "ln":
		return true
	case "apt", "apt-get", "apk", "dnf", "yum", "snap", "brew", "choco", "winget", "scoop",
		"pip", "pip3", "pipx", "python", "python3", "uv", "cargo", "go", "gem", "volta", "mise", "asdf":
		return has("install", "binstall", "add", "use")
	}
	return false
}

// isPreinstalled lists the programs of every runner that are also the names of npm packages.
func isPreinstalled(program string) bool {
	return slices.Contains(strings.Fields(`node npm npx corepack yarn git gh docker make cmake curl wget jq yq tar zip unzip gzip
		python python3 pip go cargo aws az gcloud kubectl helm bash sh echo test cat cp mv rm mkdir find grep sed diff sort
		touch sleep which env open install true false ssh rsync openssl base64 date hostname watch`), program)
}
