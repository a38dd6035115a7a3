package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
)

// Programs and variables that belong to the world, whichever project stops using them.
const (
	commonPrograms = "git docker podman kubectl helm npm npx yarn pnpm bun deno node cargo rustup rustc go gofmt python python3 pip pip3 pipx uv poetry " +
		"pytest tox nox make cmake curl wget tar grep rg sed awk find ls rm cp mv cat echo sh bash zsh fish cmd powershell brew apt apt-get dnf apk gh " +
		"aws gcloud az ssh rsync gpg systemctl tsc eslint prettier jest vitest mypy ruff black flake8 java mvn gradle gcc open xdg-open less sudo code"
	commonVariables = "home path user shell term editor visual pager tmpdir tmp temp lang lc tz pwd ci debug no force http https all xdg github gh git " +
		"node npm python pythonpath pip cargo rust go gopath goos goarch cgo aws azure google docker ssh ssl appdata localappdata userprofile virtual colorterm"
)

// ownCommand reports whether the command line that holds a flag may be this project's.
func (a *analysis) ownCommand(m mention) bool {
	before := strings.TrimRight(m.before(), "-")
	for n := m.lineNumber(m.start) - 1; strings.HasSuffix(m.line(n), `\`); n-- {
		before = m.line(n) + " " + before
	}
	words := strings.FieldsFunc(before, func(r rune) bool { return strings.ContainsRune(" \t\"'`,()[]=", r) })
	for _, word := range slices.Backward(words) {
		if word == "--" || a.project.isCalled(path.Base(word)) {
			return true
		}
		if outline.OneOf(word, commonPrograms) && m.zone() != outline.Prose {
			return false
		}
	}
	return true
}

func (a *analysis) namesProgram(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r > 127 || !outline.IsWordByte(byte(r)) && r != '-' }), a.project.isCalled)
}

func completes(m mention) bool {
	return outline.HasWord(m.path, "completion completions complete autocomplete") && !m.language.IsCode() || hasAny(m.wholeLine(), "complete -c", "compgen ")
}

func (a *analysis) judgeFlag(t *Thing) (bool, judgement) {
	if t.Borrowed {
		return false, nil
	}
	dashed := func(m mention) bool {
		return m.spelling() == t.Name && m.whole() && m.widen("-").spelling() == "--"+t.Name
	}
	alive, shared := false, t.Owner == ""
	for _, m := range t.mentions {
		if !m.whole() || strings.Contains(m.spelling(), " ") || m.role() != Source && m.language != outline.Shell || !m.quoted() && !m.preceded("-") && !distinctive(t.Name) && m.language != outline.Rust {
			continue
		}
		if d, ok := m.declaration(outline.Flag); ok && !d.Borrowed && !completes(m) {
			alive, shared = true, shared || d.Owner == "" || d.Owner == t.Owner
		} else if !ok && m.runs() && m.spelling() == t.Name && (m.isNew(m.start) && !speaksOfThePast(m.wholeLine()) || distinctive(t.Name) && m.quoted()) {
			alive, shared = true, true // perhaps declared in a way that we do not know
		}
	}
	if alive && shared {
		return false, nil
	}
	script := outline.Detect(t.Path, "") == outline.Shell || a.Role(t.Path) == Wiring
	return true, func(m mention) certainty {
		switch {
		case script:
			return when(dashed(m) && (m.path == t.Path || strings.Contains(m.before(), path.Base(t.Path))), certain)
		case alive:
			return when(dashed(m) && m.role() != Source && m.zone() == outline.Literal && (outline.Mentions(m.before(), t.Owner) && a.namesProgram(m.before()) ||
				m.role() == Doc && m.leadsLine() && m.proseAt(m.start).about(t.Owner)), certain)
		case dashed(m) && m.runs():
			return when(a.ownCommand(m), surely(strings.Contains(m.outline().StringAt(m.start), " ") && distinctive(t.Name)))
		case dashed(m):
			return when(a.ownCommand(m), surely(a.namesProgram(m.before()) || completes(m) || distinctive(t.Name) && m.role() != Wiring ||
				m.role() == Doc && m.leadsLine() || t.Owner != "" && outline.Mentions(m.before(), t.Owner)))
		case !m.whole():
			return unrelated
		case m.spelling() == t.Name && (completes(m) && (m.wordBefore() == "-l" || distinctive(t.Name)) || m.preceded(" -") && a.namesProgram(m.before()) || m.preceded(`\-\-`)):
			return certain
		case m.quoted() && m.runs():
			d, ok := m.declaration(outline.Flag)
			return when(ok && d.Borrowed, certain)
		}
		return when(distinctive(m.spelling()) && (m.role() == Doc || m.role() == Data) && m.zone() == outline.Literal && !a.usedInCode(t), possible)
	}
}

// usedInCode reports whether the product still has any spelling of the name.
func (a *analysis) usedInCode(t *Thing) bool {
	return t.some(func(m mention) bool { return m.whole() && !strings.Contains(m.spelling(), " ") && m.runs() })
}

func (a *analysis) judgeSubcommand(t *Thing) (bool, judgement) {
	var others []string // the files that declare one of this name
	for _, m := range t.mentions {
		if m.whole() && m.language.IsCode() && (m.preceded(`"`) || m.preceded("'") || m.language != outline.Go && m.language != outline.Script) && m.role() == Source {
			if _, ok := m.declaration(outline.Subcommand); ok || m.quoted() && m.isNew(m.start) {
				others = append(others, m.path)
			}
		}
	}
	parentIn := func(word string) func(string) bool {
		return func(file string) bool { return word != t.Name && slices.Contains(outline.Words(file), word) }
	}
	return others == nil, func(m mention) certainty {
		if m.spelling() != t.Name || !m.whole() || m.preceded("-") || a.project.isCalled(t.Name) {
			return unrelated
		}
		switch word := m.wordBefore(); {
		case a.project.isCalled(word):
			return when(others == nil, surely(m.zone() == outline.Literal || distinctive(t.Name) || m.preceded("`"+word+" ")))
		case parentIn(word)(t.Path) && !slices.ContainsFunc(others, parentIn(word)) && a.project.isCalled(lastWord(strings.TrimSuffix(m.before(), " "+word+" "))):
			return surely(m.zone() != outline.Prose)
		case others != nil || m.runs():
			return unrelated
		case completes(m):
			return surely(distinctive(t.Name) || hasAny(m.before(), " -a ", "-W ") || m.followed(")") || m.followed(":"))
		}
		return when(m.role() == Doc && m.quoted(), surely(distinctive(t.Name)))
	}
}

// judgeTask judges a make target or a package script, which count after their runner.
func (a *analysis) judgeTask(t *Thing) (bool, judgement) {
	alive := t.some(func(m mention) bool {
		if m.spelling() != t.Name || m.language != outline.Detect(t.Path, "") {
			return false
		}
		_, ok := m.declaration(outline.Task)
		return ok
	})
	runners := "make just $(MAKE)"
	if outline.Detect(t.Path, "") != outline.Make {
		runners = "run run-s run-p yarn pnpm task"
	}
	return !alive, func(m mention) certainty {
		word := m.wordBefore()
		return when(!alive && m.widen("-:").spelling() == t.Name && outline.OneOf(word, runners) && !m.language.IsCode() && m.zone() == outline.Literal &&
			(word != "run" || hasAny(m.before(), "npm run", "yarn run", "bun run")), surely(path.Dir(t.Path) == "." || strings.HasPrefix(m.path, path.Dir(t.Path))))
	}
}

// judgeSetting judges a setting's key or a command's id, with or without its prefix.
func (a *analysis) judgeSetting(t *Thing) (bool, judgement) {
	leaf, full := t.anchor(), t.Name
	fromCode := outline.Detect(t.Path, "").IsCode()
	if t.Owner != "" && !outline.Capitalized(t.Owner) {
		full = t.Owner + "." + t.Name
	}
	// dotted is the key as written, up to the mention, if it agrees with the removed one.
	dotted := func(m mention) (string, bool) {
		key := strings.TrimLeft(m.text[m.widen(".-").start:m.end], ".-")
		prefix, longer := strings.CutSuffix(key, "."+full)
		return key, m.is(leaf) && (strings.HasSuffix("."+full, "."+key) ||
			longer && (strings.Contains(full, ".") || !m.language.IsCode() && (distinctive(leaf) || a.project.isCalled(prefix))))
	}
	contributed := !fromCode && path.Base(t.Path) == "package.json"
	reads := func(m mention) bool {
		_, ok := m.declaration(outline.Setting, outline.CommandID)
		return ok && contributed && !m.isNew(m.start)
	}
	alive := t.some(func(m mention) bool {
		key, agrees := dotted(m)
		switch {
		case m.role() == Data && agrees && !fromCode:
			d, ok := m.declaration(t.Kind)
			return ok && (m.path == t.Path && d.Owner == t.Owner || m.isNew(m.start) || t.Borrowed && !d.Borrowed)
		case contributed || strings.Contains(t.Name, "."):
			return agrees && m.runs() && m.zone() == outline.String && (key != leaf || m.quoted() && distinctive(leaf)) && !reads(m)
		}
		if !m.whole() || strings.Contains(m.spelling(), " ") || !m.runs() {
			return false
		}
		if _, declared := m.declaration(outline.Setting, outline.Field); declared || m.quoted() || m.preceded(`"`) || key == full && key != leaf {
			return declared || m.spelling() == leaf || !fromCode
		}
		return m.zone() == outline.Code && (t.Borrowed || !fromCode)
	})
	own := !t.Borrowed || !fromCode || a.project.prefixes(full) || t.Name == strings.ToUpper(t.Name) && distinctive(t.Name) || t.some(func(m mention) bool {
		if _, agrees := dotted(m); !agrees || m.role() != Data {
			return false
		}
		_, ok := m.declaration(outline.Setting)
		return ok
	})
	return !alive && own, func(m mention) certainty {
		key, agrees := dotted(m)
		switch {
		case fromCode && !t.Borrowed && m.is(leaf) && a.underOwner(t, m):
			return certain
		case !agrees:
			return when(!alive && own && distinctive(leaf) && !m.language.IsCode() && m.zone() == outline.Literal && (m.whole() || a.project.prefixes(m.widen("").spelling())) && distinctive(m.spelling()),
				surely(m.spelling() == leaf && m.whole() && fromCode && m.role() == Doc || a.project.prefixes(m.widen("").spelling()) && !m.whole()))
		case alive:
			return when(fromCode && !t.Borrowed && !m.language.IsCode() && m.isKey() && a.amongSiblings(t, m), certain)
		case m.runs():
			return when(reads(m), certain)
		case key != leaf && m.zone() != outline.Code:
			return surely(own && (m.zone() != outline.Prose || key == full))
		case m.language.IsCode() && (m.zone() == outline.Code && !m.isKey() || !distinctive(leaf)):
			return unrelated
		case distinctive(leaf):
			return surely(own && m.role() != Wiring && (m.zone() != outline.Prose || !strings.Contains(leaf, "-")) && (!m.language.IsCode() || !m.binds(leaf) && !hasAny(m.text, "Migrat", "migrat")))
		case m.isKey() && m.zone() == outline.Literal:
			parent, _ := m.neighbours()
			return when(parent != "" && outline.HasWord(t.Owner+" "+full, strings.ToLower(parent)) || a.amongSiblings(t, m), surely(own))
		}
		return when(own && m.role() == Doc && m.quoted(), possible)
	}
}

// judgeOutside judges an environment variable or another program, which may be
// a third party's that the project only stopped using.
func (a *analysis) judgeOutside(t *Thing) (bool, judgement) {
	words, own := outline.Words(t.Name), a.project.prefixes(t.Name)
	exact := func(m mention) bool { return m.spelling() == t.Name && m.whole() }
	common := !own && (len(words) == 0 || t.Kind == outline.EnvVar && outline.OneOf(words[0], commonVariables) || outline.OneOf(t.Name, commonPrograms))
	if common || a.project.isCalled(t.Name) || t.some(func(m mention) bool {
		return exact(m) && (m.runs() && (m.quoted() || m.zone() == outline.Code || m.isNew(m.start)) || m.role() == Wiring && (m.preceded("$") || m.preceded("${")))
	}) {
		return false, nil
	}
	return true, func(m mention) certainty {
		switch {
		case !exact(m):
			return unrelated
		case t.Kind == outline.Program:
			return when(distinctive(t.Name) || m.zone() == outline.Literal || m.quoted(), surely(m.zone() != outline.Prose && !m.preceded("/") && (distinctive(t.Name) || len(t.Name) > 3 && (m.role() == Doc && m.quoted() || outline.Mentions(m.before(), "install")))))
		}
		return surely(own || distinctive(t.Name) && m.role() != Wiring && m.role() != Sample)
	}
}
