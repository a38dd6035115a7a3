package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// commonPrograms belong to the world, whichever project stops using them.
const commonPrograms = "git docker podman kubectl helm npm npx yarn pnpm bun deno node cargo rustup rustc go gofmt python python3 pip pip3 pipx uv " +
	"poetry pytest tox nox make cmake curl wget tar grep rg sed awk find ls rm cp mv cat echo sh bash zsh fish cmd powershell brew apt apt-get dnf " +
	"apk gh aws gcloud az ssh rsync gpg systemctl tsc eslint prettier jest vitest mypy ruff black flake8 java mvn gradle gcc open xdg-open less " +
	"sudo code gem bundle ruby php composer dotnet"

func isCompletion(file string) bool {
	return spelling.HasWord(file, "completion completions complete autocomplete")
}

func (m mention) completes() bool {
	return isCompletion(m.path) && !m.language.IsCode() || spelling.HasAny(m.line(), "complete -c", "compgen ")
}

// commandWords are the words of the command line up to the mention, continued lines included.
func (m mention) commandWords() []string {
	line := strings.TrimRight(m.before(), "-")
	for up := -1; strings.HasSuffix(m.lineFrom(m.start, up), `\`); up-- {
		line = m.lineFrom(m.start, up) + " " + line
	}
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\"'`,()[]=\\", r) })
}

// program is the nearest that the command line names: whether it is the project's, and whether there is one.
func (m mention) program() (ours, named bool) {
	for _, word := range slices.Backward(m.commandWords()) {
		switch name := path.Base(word); {
		case m.run.project.isCalled(name) && word[0] != '-', name == path.Base(m.thing.Path):
			return true, true
		case spelling.OneOf(name, commonPrograms) && m.zone() != source.Sentence:
			return false, true
		case word == "--":
			return false, false
		}
	}
	return false, false
}

// isFlag also takes a setting or a string in the spelling that a flag would have.
func (m mention) isFlag() bool {
	t := m.thing
	return m.follows("--") && (m.spelling() == t.Name || t.Kind != source.Flag && m.spelling() == spelling.Kebab(t.Name))
}

func (m mention) isAnotherProgramsFlag() bool {
	if !m.isFlag() {
		return false
	}
	ours, named := m.program()
	isAHelperScripts := m.thing.home.role() == Wiring && m.path != m.thing.Path && m.role() != Doc
	return !ours && (named || isAHelperScripts)
}

// isFlagOfOldCommand finds a flag after the subcommand that lost it, while others have it still.
func (m mention) isFlagOfOldCommand() bool {
	t := m.thing
	if !m.isFlag() || m.isProduct() || m.zone() != source.Literal {
		return false
	}
	ours, _ := m.program()
	return ours && slices.Contains(m.commandWords(), t.Owner) && !slices.ContainsFunc(t.mentions, mention.mayDeclareSharedFlag)
}

func (m mention) mayDeclareSharedFlag() bool {
	isShared := func(d source.Decl) bool { return d.Kind == source.Flag && !d.Borrowed && d.Owner == "" }
	return m.isWhole() && m.runs() && (m.isNew() || m.declaresHere(isShared))
}

func (m mention) isOwnFlag() bool {
	t := m.thing
	wasAFlag := t.Kind == source.Flag
	ours, _ := m.program()
	switch {
	case !m.isFlag() || spelling.OneOf(t.Name, "help version"), !wasAFlag && t.isStillAFlag():
		return false
	case m.runs(): // a message that advises it, or else an argument for another program
		return wasAFlag && m.isDistinctive() && strings.Contains(m.outline().TokenAt(m.start).Content(), " ")
	case ours || m.completes():
		return true
	case m.role() == Doc:
		return m.isDistinctive() || m.leadsLine()
	}
	return wasAFlag && m.isDistinctive() && m.role() != Wiring
}

// isStillAFlag tells a setting or a string that went from a flag of the same name that stays.
func (t *Thing) isStillAFlag() bool {
	return slices.ContainsFunc(t.mentions, func(m mention) bool {
		return m.isWhole() && m.runs() && (m.isDistinctive() || m.declaresHere(func(d source.Decl) bool { return d.Kind == source.Flag }))
	})
}

// isUndashedFlag finds the name in code that reads the flag, a manual page, a completion script, or a list of settings.
func (m mention) isUndashedFlag() bool {
	switch {
	case m.runs():
		return m.isQuoted() && m.declaresHere(func(d source.Decl) bool { return d.Kind == source.Flag && d.Borrowed })
	case m.follows(`\-\-`):
		return true
	case m.completes():
		return m.isExact() && (m.wordBefore() == "-l" || m.isDistinctive())
	case m.language.IsCode() || m.role() == Wiring || m.zone() == source.Sentence:
		return false
	}
	return (m.isQuoted() || m.isKey()) && m.isDistinctive() && !m.thing.isStillAFlag()
}

// followsOldParent finds "tool group name" when no group of that name has the subcommand any more.
func (m mention) followsOldParent() bool {
	t := m.thing
	words := m.commandWords()
	if m.follows("-") || len(words) < 2 || m.zone() == source.Sentence {
		return false
	}
	parent := words[len(words)-1]
	isUnderParent := func(file string) bool { return parent != t.Name && spelling.HasWord(file, parent) }
	return m.run.project.isCalled(path.Base(words[len(words)-2])) && isUnderParent(t.Path) &&
		!slices.ContainsFunc(t.mentions, func(other mention) bool { return isUnderParent(other.path) && other.isExact() && other.runs() })
}

func (m mention) isOwnSubcommand() bool {
	t := m.thing
	switch {
	case m.follows("-") || m.run.project.isCalled(t.Name):
		return false
	case t.home.role() == Wiring: // a script's own
		isTheScript := func(word string) bool { return path.Base(word) == path.Base(t.Path) }
		return t.homeNow != nil && m.follows(" ") && slices.ContainsFunc(m.commandWords(), isTheScript)
	case m.run.project.isCalled(m.wordBefore()):
		return m.zone() == source.Literal || m.isShownAsCode() || m.isDistinctive()
	case m.completes():
		return m.isDistinctive() || spelling.HasAny(m.before(), " -a ", "-W ") || m.precedes(")", ":")
	}
	return m.role() == Doc && m.isQuoted() && m.isDistinctive()
}

// followsRunner finds a make target or a package script where it is run, in reach of the file that had it.
func (m mention) followsRunner() bool {
	t := m.thing
	inReach := path.Dir(t.Path) == "." || strings.HasPrefix(m.path, path.Dir(t.Path)+"/")
	if m.widen("-:").spelling() != t.Name || !inReach || m.language.IsCode() && !m.isShownAsCode() {
		return false
	}
	runners := map[string][]string{
		"package.json":  {"npm run ", "npm run-script ", "yarn ", "yarn run ", "pnpm ", "pnpm run ", "bun run ", "run-s ", "run-p "},
		"composer.json": {"composer ", "composer run "},
		"tox.ini":       {"tox -e ", "tox -e"},
	}[path.Base(t.Path)]
	if runners == nil {
		runners = []string{"make ", "$(MAKE) ", "just ", "task ", "rake "}
	}
	isPhony := m.path == t.Path && strings.HasPrefix(m.line(), ".PHONY")
	isNoSentence := m.zone() == source.Literal || m.isShownAsCode() || m.isDistinctive()
	return isPhony || m.follows(runners...) && isNoSentence
}
