package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/config"
)

// otherFlags are other programs' flags that the docs name without their program.
var otherFlags = strings.Fields(`--no-verify --amend --autostash --immutable --user-data-dir --disable-extensions`)

var (
	quotedText  = regexp.MustCompile(`"[^"$]*"|'[^']*'`)
	ourCall     = regexp.MustCompile(`(?:^|[|;&(]|\brun:|\b[A-Z_]+=\S*)\s*(?:\S*/)?(devtool|term) ([^|;&()<>#]*)`)
	inBackticks = regexp.MustCompile("`(devtool [^`]*)`")
	loneFlag    = regexp.MustCompile(`^--[a-z][a-z0-9-]*`)
	dottedKey   = regexp.MustCompile(`^\[*([a-z]+(?:\.[\w-]+)+)(?:\]+$|$| =)`)
	assignedKey = regexp.MustCompile(`^([a-z]+(?:_[a-z]+)+) = (?:["\[\d]|true|false)`)
	fileName    = regexp.MustCompile(`\.(go|md|json|toml|ya?ml|lock|log|sh)$`)
	placeholder = regexp.MustCompile(`^(\[.*|[A-Z]+|\.\.\.|…)$`)
)

// blockFaults checks the commands of a code block. Where it shows a prompt, the other lines are output.
func blockFaults(block string) (faults []string) {
	prompted := strings.Contains("\n"+block, "\n$ ")
	for line := range strings.Lines(strings.ReplaceAll(block, "\\\n", " ")) {
		if typed, ok := strings.CutPrefix(line, "$ "); ok || !prompted {
			faults = append(faults, lineFaults(typed)...)
		} else {
			faults = append(faults, quotedFaults(line)...)
		}
	}
	return faults
}

func quotedFaults(text string) (faults []string) {
	for _, quoted := range inBackticks.FindAllStringSubmatch(text, -1) {
		faults = append(faults, lineFaults(quoted[1])...)
	}
	return faults
}

func lineFaults(line string) (faults []string) {
	line, _, _ = strings.Cut(quotedText.ReplaceAllString(strings.TrimSpace(line), "TEXT"), "   ") // a wide gap starts a remark
	for _, call := range ourCall.FindAllStringSubmatch(line, -1) {
		words := strings.Fields(call[2])
		if call[1] == "term" {
			words = slices.Insert(words, 0, "term")
		}
		if err := callFault(words); err != nil {
			faults = append(faults, fmt.Sprintf("`%s %s`: %v", call[1], strings.TrimSpace(call[2]), err))
		}
	}
	return faults
}

// callFault reads words with the real parser. Arguments may be left out, as prose does.
func callFault(words []string) error {
	for i, word := range words {
		if strings.HasPrefix(word, "[-") {
			words[i] = strings.Trim(word, "[]")
		}
	}
	line, err := cmdline.Parse(rootCommand(), words)
	if last := len(words) - 1; line == nil && cmdline.IsFlag(words[last]) {
		line, err = cmdline.Parse(rootCommand(), append(words, "VALUE"))
	} else if line == nil && placeholder.MatchString(words[last]) {
		return callFault(words[:last])
	}
	if err != nil {
		return err
	}
	if len(line.Args) > 0 && line.Command.ArgsUsage == "" && !placeholder.MatchString(line.Args[0]) {
		return fmt.Errorf("`%s` takes no argument", line.CalledAs())
	}
	for _, flag := range line.Flags {
		name, value, _ := strings.Cut(flag[2:], "=")
		if choice, ok := line.Command.Flag(name).(cmdline.ValueFlag); ok && !placeholder.MatchString(value) {
			if err := choiceFault(choice, strings.TrimSuffix(value, `\`)); err != nil {
				return err
			}
		}
	}
	return nil
}

// spanFaults checks `code` in prose, which may leave out the program's name or give a flag or a key alone.
func spanFaults(span string) []string {
	first, rest, _ := strings.Cut(span, " ")
	key, settings := dottedKey.FindStringSubmatch(span), config.NewSchema()
	switch flag, assigned := loneFlag.FindString(span), assignedKey.FindStringSubmatch(span); {
	case flag != "" && !isKnownFlag(flag):
		return []string{"no command has " + flag + "; if it is another program's, name that program or add it to otherFlags"}
	case key != nil && !fileName.MatchString(key[1]) && settings.Properties[strings.Split(key[1], ".")[0]] != nil && !hasKey(settings, key[1]):
		return []string{"there is no setting " + key[1]}
	case assigned != nil && !hasKeyAnywhere(settings, assigned[1]):
		return []string{"there is no setting " + assigned[1]}
	case first != "term" && rootCommand().Command(first) != nil && rest != "" && !strings.ContainsAny(rest[:1], "=@"): // not a setting or a chat message
		return lineFaults("devtool " + span)
	}
	return lineFaults(span)
}

func isKnownFlag(flag string) bool {
	installer, _ := os.ReadFile(top + "/install.sh")
	known := slices.Contains(otherFlags, flag) || slices.Contains([]string{"--debug", "--help", "--version"}, flag) ||
		strings.Contains(string(installer), "\n  "+flag+" ")
	rootCommand().Walk(func(_ string, command *cmdline.Command) { known = known || command.Flag(flag[2:]) != nil })
	return known
}

// members is the table that s is or holds.
func members(s *config.Schema) map[string]*config.Schema {
	if s.Items != nil {
		return s.Items.Properties
	}
	if s.Entries != nil {
		return s.Entries
	}
	return s.Properties
}

func hasKey(s *config.Schema, key string) bool {
	for name := range strings.SplitSeq(key, ".") {
		if s.Entries != nil {
			name = ".*"
		}
		isOwnTable := name == "NAME" || name == "helper" // the docs' example; any other is a misspelling
		if s.Rest != nil && isOwnTable {
			s = s.Rest
			continue
		}
		if s = members(s)[name]; s == nil {
			return false
		}
	}
	return true
}

func hasKeyAnywhere(s *config.Schema, name string) bool {
	for member, below := range members(s) {
		if member == name || hasKeyAnywhere(below, name) {
			return true
		}
	}
	return false
}

// choiceFault runs a flag's own check of a value. Only a flag with choices has one.
func choiceFault(choice cmdline.ValueFlag, value string) error {
	name, set := choice.Names()[0], flag.NewFlagSet("", flag.ContinueOnError)
	set.String(name, value, "")
	return choice.RunAction(cli.NewContext(nil, set, nil))
}
