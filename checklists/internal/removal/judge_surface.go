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
		return m.spelling() == t.Name && m.language == outline.Detect(t.Path, "") && m.declaresKind(outline.Task)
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
