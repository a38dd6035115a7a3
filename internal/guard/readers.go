package guard

import (
	"slices"
	"strings"
)

// reader is a program that prints the files which it is given. Each field is a list of words.
type reader struct {
	names      string
	valueFlags string // whose value is no file to print
	quietFlags string // with which it prints none of the text
	// scriptFlags, unless it is "", says that the first operand is a pattern or a script, if none of these gives one.
	scriptFlags string
}

const (
	grepValues = "-e -f -A -B -C -m --regexp --file --context --max-count "
	grepQuiet  = "-q -c -l --quiet --silent --count --files-with-matches --files-without-match "
	grepScript = "-e -f --regexp --file"
)

var readers = []reader{
	{names: "cat tac nl head tail less more bat batcat od xxd hexdump strings base64 rev fold fmt column paste cut tr uniq diff comm tee"},
	{names: "sort", valueFlags: "-o -k -t", quietFlags: "-o -c"},
	{names: "grep egrep fgrep", valueFlags: grepValues + "--include --exclude --exclude-dir", quietFlags: grepQuiet + "-L", scriptFlags: grepScript},
	{names: "rg ag", valueFlags: grepValues + "-g -t -T -r -j -M --glob --type", quietFlags: grepQuiet + "--files", scriptFlags: grepScript},
	{names: "sed gsed", valueFlags: "-e -f -i? --expression --file", quietFlags: "-i --in-place", scriptFlags: "-e -f --expression --file"},
	{names: "awk gawk mawk", valueFlags: "-F -v -f", scriptFlags: "-f"},
	{names: "jq yq", valueFlags: "-f --indent", quietFlags: "-i --inplace", scriptFlags: "-f"},
}

func readerNamed(name string) (reader, bool) {
	i := slices.IndexFunc(readers, func(r reader) bool { return isOneOf(name, r.names) })
	if i < 0 {
		return reader{}, false
	}
	return readers[i], true
}

// filesShownBy lists what the command may print. input is what its standard input is redirected from.
func filesShownBy(c command, input []string) []string {
	r, reads := readerNamed(c.name)
	flags, operands := c.parse(strings.Fields(r.valueFlags))
	switch {
	case isEcho(c): // as in a loop that reads line by line
		return input
	case !reads || hasAny(flags, r.quietFlags):
		return nil
	case isOneOf(c.name, "tr tee"): // their operands are not read
		return input
	case r.scriptFlags != "" && !hasAny(flags, r.scriptFlags) && len(operands) > 0:
		operands = operands[1:]
	}
	return slices.Concat(operands, input)
}

func isEcho(c command) bool { return isOneOf(c.name, "echo printf") }

// printsArguments reports whether what is substituted into the command's arguments may be shown.
func printsArguments(c command) bool {
	_, reads := readerNamed(c.name)
	return isEcho(c) || reads && !hidesInput(c)
}

// hidesInput reports whether the command is known to print no secret that it is fed.
func hidesInput(c command) bool {
	if r, reads := readerNamed(c.name); reads {
		flags, _ := c.parse(strings.Fields(r.valueFlags))
		return hasAny(flags, r.quietFlags)
	}
	redacts := c.name == "devtool" && len(c.args) > 0 && c.args[0] == "redact"
	return redacts || isOneOf(c.name, "wc cksum md5sum shasum sha1sum sha256sum sha512sum pbcopy xclip wl-copy")
}
