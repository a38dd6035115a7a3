// Package guard judges what a coding agent is about to do. It keeps secrets out of the agent's
// conversation, and the agent from going round the git hooks. It prevents accidents, and is no sandbox.
package guard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"devtool/internal/config"
	"devtool/internal/report"
	"devtool/internal/run"
	"devtool/internal/words"
)

// Action is one step of an agent's. What it does not involve is "".
type Action struct {
	Dir     string
	Prompt  string // the user's
	Command string // a line for the shell
	File    string // that a tool will show
}

// Scanner finds secrets. No finding holds one.
type Scanner interface {
	InFile(ctx context.Context, path string) ([]report.Finding, error)
	InText(ctx context.Context, dir, text string) ([]report.Finding, error)
}

// Check says why the action is denied, or gives "". With an error, some of it could not be checked.
func Check(ctx context.Context, action Action, scanner Scanner) (denial string, err error) {
	switch {
	case action.Prompt != "":
		return checkPrompt(ctx, action, scanner)
	case action.Command != "":
		effects, err := readShell(action.Command, action.Dir)
		if effects.bypass != "" {
			return effects.bypass + ", which goes round the hooks that keep secrets out of commits. " +
				"Mend what the hook reports. If you think that it is wrong, ask the user.", nil
		}
		denial, fileErr := checkFiles(ctx, action.Dir, effects.shown, scanner)
		return denial, errors.Join(err, fileErr)
	case action.File != "":
		return checkFiles(ctx, action.Dir, []string{inDir(action.Dir, action.File)}, scanner)
	}
	return "", nil
}

// checkPrompt also reads the files that it names as @file, which an agent attaches without a tool.
func checkPrompt(ctx context.Context, action Action, scanner Scanner) (string, error) {
	findings, err := scanner.InText(ctx, action.Dir, action.Prompt)
	if len(findings) > 0 {
		return fmt.Sprintf("The prompt holds a secret (%s), so it was not sent. Name a variable or a file in its place. "+
			"If it is no secret, add devtool:allow to its line.", describe(findings)), nil
	}
	var attached []string
	for word := range strings.FieldsSeq(action.Prompt) {
		if name, isMention := strings.CutPrefix(word, "@"); isMention {
			attached = append(attached, inDir(action.Dir, strings.Trim(strings.TrimRight(name, ".,;:?!)"), `"`)))
		}
	}
	denial, fileErr := checkFiles(ctx, action.Dir, attached, scanner)
	return denial, errors.Join(err, fileErr)
}

func checkFiles(ctx context.Context, dir string, paths []string, scanner Scanner) (denial string, failure error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		name := path
		if below, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(below) {
			name = below
		}
		findings, err := scanner.InFile(ctx, path)
		if len(findings) > 0 {
			return fmt.Sprintf("%s holds a secret (%s). To read it with placeholders, run: devtool redact text < %s --path %[3]s",
				name, describe(findings), run.Quote(name)), nil
		}
		if err != nil {
			failure = errors.Join(failure, fmt.Errorf("%s: %w", name, err))
		}
	}
	return "", failure
}

const maxNamedFindings = 3

func describe(findings []report.Finding) string {
	var places []string
	for _, f := range findings {
		places = append(places, fmt.Sprintf("%s on line %d", f.Rule, f.Line))
	}
	return words.Sample(places, maxNamedFindings)
}

func inDir(dir, path string) string {
	path = config.ExpandHome(path)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
