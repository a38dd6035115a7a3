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

// The blocks use only shell builtins and git, as GUI clients give hooks a bare PATH.
const (
	// findShared makes the hook inert for a teammate or a repository without devtool.
	findShared = `devtool=$(git config --get ` + pathKey + `) || [ $? = 1 ] || exit
`
	// Both the earlier hook and ours must see all of git's input.
	readInput = `	input=
	while IFS= read -r line; do input="$input$line
"; done
`
	callDevtool = `	[ -x "$devtool" ] || devtool=$(command -v devtool) || {
		echo "error: devtool is gone, so secrets cannot be checked for" >&2
		echo "hint: install it again and run 'devtool hooks install', or take it out of $0" >&2
		exit 1
	}
	{feed}"$devtool" hooks run {name} -- "$@" || exit
`
	// chainBlock is for a file of our own. The hook that was there runs first.
	chainBlock = `{find}earlier="${0%/*}/../"{earlier}"/${0##*/}"
{read}if [ -x "$earlier" ]; then
	{feed}DEVTOOL_CHAINED={name} "$earlier" "$@" || {failed}
fi
if [ -n "$devtool" ]; then
` + callDevtool + `fi
`
	// rerunBlock goes at the top of someone's script. It runs the script anew,
	// so that ours comes last even if that ends in exit or exec.
	rerunBlock = findShared + `if [ -n "$devtool" ] && [ -z "${DEVTOOL_RERUN-}" ]; then
{read}	{feed}DEVTOOL_RERUN=1 {shell}"$0" "$@" || {failed}
` + callDevtool + `	exit 0
fi
unset DEVTOOL_RERUN
`
)

func render(template, name string, fields ...string) string {
	read, feed, failed := "", "", "exit"
	if name == "pre-push" || name == "post-rewrite" {
		read, feed = readInput, `printf %s "$input" | `
	}
	if name == "post-rewrite" { // too late to stop anything
		failed = ":"
	}
	fields = append(fields, "{name}", name, "{read}", read, "{feed}", feed, "{failed}", failed)
	return blockStart + strings.NewReplacer(fields...).Replace(template) + blockEnd
}

func (s site) chainBlock(name, binary string) string {
	find := "devtool=" + run.Quote(filepath.ToSlash(binary)) + "\n"
	if s.shared {
		find = findShared
	}
	return render(chainBlock, name, "{find}", find, "{earlier}", run.Quote(filepath.Base(s.earlierDir())))
}

// rerunBlockFor starts the script as git does, or as husky does.
func rerunBlockFor(name string, husky bool) string {
	if husky {
		return render(rerunBlock, name, "{shell}", "sh -e ")
	}
	return render(rerunBlock, name, "{shell}", "")
}

// splitBlock cuts a text around our block.
func splitBlock(text string) (before, block, after string, found bool) {
	start, end := strings.Index(text, blockStart), strings.Index(text, blockEnd)
	if start < 0 || end < start {
		return text, "", "", false
	}
	end += len(blockEnd)
	return text[:start], text[start:end], text[end:], true
}

func hasBlock(text string) bool {
	_, _, _, found := splitBlock(text)
	return found
}

func isChain(script string) bool {
	_, block, _, _ := splitBlock(script)
	return strings.Contains(block, "DEVTOOL_CHAINED")
}

// withBlock puts block in place of the one there, or else below the #! line.
func withBlock(script, block string) string {
	before, _, after, found := splitBlock(script)
	if !found {
		before, after = "", script
		if first, rest, ok := strings.Cut(script, "\n"); ok && strings.HasPrefix(first, "#!") {
			before, after = first+"\n", rest
		}
	}
	return before + block + after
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
