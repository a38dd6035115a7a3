package hooks

import (
	"path/filepath"
	"strings"

	"devtool/internal/run"
)

// Installed scripts outlive the binary that wrote them, so these markers and
// the `hooks run` call in them can never change.
const (
	blockStart = "# >>> devtool: redacts secrets; remove with `devtool hooks uninstall`\n"
	blockEnd   = "# <<< devtool\n"
	// madeHeader starts a file that exists only for our block.
	madeHeader = "#!/bin/sh\n# This file was made by devtool.\n"
)

// chainedVariable names the hook that our script has started, so that
// lefthook's call to devtool stands back.
const chainedVariable = "DEVTOOL_CHAINED"

// The blocks need nothing on PATH but git, as GUI clients give hooks a bare one.
const (
	// findShared makes the hook inert for a teammate or a repository without devtool.
	findShared = `devtool=$(git config --get ` + pathKey + `) || [ $? = 1 ] || exit
`
	// Both the earlier hook and ours must see all of git's input. The dot keeps
	// its last line break.
	readInput = `input=$({ command -p cat || cat; } && echo .) || exit
input=${input%.}
`
	requireDevtool = `[ -x "$devtool" ] || devtool=$(command -v devtool) || {
	echo "error: devtool is gone, so secrets cannot be checked for" >&2
	echo "hint: install it again and {remedy}" >&2
	exit 1
}
`
	startDevtool = `{feed}"$devtool" hooks run {name} -- "$@" || exit
`
	callDevtool = requireDevtool + startDevtool
	localRemedy = `run 'devtool hooks install', or take it out of $0`

	callEarlier = `if [ -x "$earlier" ]; then
	{feed}` + chainedVariable + `={name} "$earlier" "$@" || {failed}
fi
`
	// callRerun starts the script that holds our block anew, so that we get
	// control back even if that ends in exit or exec.
	callRerun = `{feed}DEVTOOL_RERUN=1 {shell}"$0" "$@" || {failed}
`
)

// inOrder puts devtool after the other hook, whose `git add` would undo a
// redaction. A push is checked first instead, since the other hook may upload.
func inOrder(name, other, devtool string) string {
	switch name {
	case prePush:
		return readInput + devtool + other
	case postRewrite:
		return readInput + other + devtool
	}
	return other + devtool
}

func takesInput(name string) bool { return name == prePush || name == postRewrite }

// render fills in a template for one hook. fields are further pairs of a
// placeholder and its text.
func render(template, name string, fields ...string) string {
	feed, failed := "", "exit"
	if takesInput(name) {
		feed = `printf %s "$input" | `
	}
	if name == postRewrite { // too late to stop anything
		failed = ":"
	}
	fields = append(fields, "{name}", name, "{feed}", feed, "{failed}", failed)
	return strings.NewReplacer(fields...).Replace(template)
}

func indent(lines string) string {
	var indented strings.Builder
	for line := range strings.Lines(lines) {
		indented.WriteString("\t" + line)
	}
	return indented.String()
}

func quotePath(path string) string { return run.Quote(filepath.ToSlash(path)) }

// chainBlock is for a file of our own, which also runs the hook that was there.
func (s hookFolder) chainBlock(name, binary string) string {
	find := "devtool=" + quotePath(binary) + "\n"
	if s.shared {
		find = findShared
	}
	ifSwitchedOn := `if [ -n "$devtool" ]; then` + "\n" + indent(callUnlessIdle(name)) + "fi\n"
	template := `{find}earlier="${0%/*}/../"{earlier}"/${0##*/}"` + "\n" + inOrder(name, callEarlier, ifSwitchedOn)
	earlier := run.Quote(filepath.Base(s.earlierDir()))
	return blockStart + render(template, name, "{find}", find, "{earlier}", earlier, "{remedy}", localRemedy) + blockEnd
}

// rerunBlockFor goes at the top of someone's script, and starts that as git
// does, or as husky does.
func rerunBlockFor(name string, husky bool) string {
	shell := ""
	if husky {
		shell = "sh -e "
	}
	template := findShared + `if [ -n "$devtool" ] && [ -z "${DEVTOOL_RERUN-}" ]; then
` + indent(inOrder(name, callRerun, callDevtool)) + `	exit 0
fi
unset DEVTOOL_RERUN
`
	return blockStart + render(template, name, "{shell}", shell, "{remedy}", localRemedy) + blockEnd
}

// inLineEndsOf gives our lines the line ends of a text. With core.autocrlf, a
// committed script has Windows's, our block included.
func inLineEndsOf(text, lines string) string {
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasSuffix(first, "\r") {
		return strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return lines
}

// splitBlock cuts a text around our block, whichever line ends that has.
func splitBlock(text string) (before, block, after string, found bool) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		first, last := strings.Replace(blockStart, "\n", lineEnd, 1), strings.Replace(blockEnd, "\n", lineEnd, 1)
		start, end := strings.Index(text, first), strings.Index(text, last)
		if start >= 0 && end > start {
			end += len(last)
			return text[:start], text[start:end], text[end:], true
		}
	}
	return text, "", "", false
}

func hasBlock(text string) bool {
	_, _, _, found := splitBlock(text)
	return found
}

func isChain(script string) bool {
	_, block, _, _ := splitBlock(script)
	return strings.Contains(block, chainedVariable)
}

// withBlock puts block in place of the one there, or else below the #! line.
func withBlock(script, block string) string {
	before, earlier, after, found := splitBlock(script)
	if !found {
		before, after = "", script
		if first, rest, ok := strings.Cut(script, "\n"); ok && strings.HasPrefix(first, "#!") {
			before, after = first+"\n", rest
		}
	}
	return before + inLineEndsOf(earlier, block) + after
}

func isShellScript(script string) bool {
	first, _, ok := strings.Cut(script, "\n")
	for _, word := range strings.Fields(first) {
		switch filepath.Base(word) {
		case "sh", "bash", "dash", "zsh", "ksh":
			return ok && strings.HasPrefix(first, "#!")
		}
	}
	return false
}
