package workflow

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"mvdan.cc/sh/v3/syntax"

	"devtool/internal/errs"
)

// unknown stands for text that is only known when the job runs.
const unknown = "__unknown__"

// Limits on a script, since the parser recurses on its nesting.
const (
	maxScript = 128 << 10
	maxShells = 4
)

var expression = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\$\{\{.*?\}\}`) })

// withoutExpressions does what Actions does before a shell sees the script.
func withoutExpressions(text string) string {
	return expression().ReplaceAllStringFunc(text, func(e string) string {
		if strings.Trim(e, "${} ") == "github.workspace" {
			return "$GITHUB_WORKSPACE"
		}
		return unknown + strings.Repeat("\\\n", strings.Count(e, "\n"))
	})
}

// shell follows one step's script.
type shell struct {
	*runner
	doc       *document
	node      *yaml.Node
	dir       string
	binOnPath bool     // for this step alone
	own       []string // functions, and programs that it looks for before using
	depth     int
	offset    int // the script's lines before the part being read
	err       error
}

func (r *runner) script(doc *document, s step) error {
	sh := &shell{runner: r, doc: doc, node: resolved(&s.Run), dir: ".", binOnPath: envAddsBin(&s.Env)}
	sh.cd(withoutExpressions(s.Dir))
	text := withoutExpressions(sh.node.Value)
	if len(text) > maxScript {
		return errs.Errorf("%s:%d: the script is longer than the limit of %d KiB", doc.name, sh.node.Line, maxScript>>10)
	}
	program, _, _ := strings.Cut(cmp.Or(s.Shell, "bash"), " ")
	program = path.Base(program)
	switch program {
	case "python", "python3", "node", "ruby", "perl", "Rscript", "julia":
	case "bash", "sh", "zsh", "dash":
		sh.runPOSIX(text)
	default: // PowerShell or cmd, whose plain calls read the same
		sh.runLineByLine(text)
	}
	if addsBinForLaterSteps(text) {
		r.binOnPath = true
	}
	return sh.err
}

// runPOSIX falls back on single lines, as for a script that an expression completes.
func (sh *shell) runPOSIX(text string) {
	parsed := sh.run(text)
	if parsed {
		return
	}
	if len(sh.programs()) > 0 {
		sh.Unparsed = append(sh.Unparsed, Place{sh.doc.name, sh.node.Line})
	}
	sh.runLineByLine(text)
}

func (sh *shell) runLineByLine(text string) {
	const callOperator, continuations = "&", "`^\\"
	for i, line := range strings.Split(text, "\n") {
		sh.offset = i
		if strings.Contains(strings.ToUpper(line), "PATH") && addsBin(line) {
			sh.binOnPath = true
		}
		sh.run(strings.TrimRight(strings.TrimLeft(line, " \t"+callOperator), continuations))
	}
}

func addsBinForLaterSteps(script string) bool {
	setsPath := strings.Contains(script, "GITHUB_ENV") && strings.Contains(script, "PATH=")
	return (setsPath || strings.Contains(script, "GITHUB_PATH")) && addsBin(script)
}

// run follows the commands of text, and reports whether it could be parsed.
func (sh *shell) run(text string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return false
	}
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Subshell:
			dir := sh.dir
			for _, statement := range node.Stmts {
				syntax.Walk(statement, visit)
			}
			sh.dir = dir
			return false
		case *syntax.FuncDecl:
			if node.Name != nil {
				sh.own = append(sh.own, node.Name.Value)
			}
		case *syntax.DeclClause:
			sh.binOnPath = sh.binOnPath || extendsPath(text, node.Args)
		case *syntax.CallExpr:
			if extendsPath(text, node.Assigns) {
				sh.binOnPath = sh.binOnPath || len(node.Args) == 0
			} else if len(node.Args) > 0 {
				sh.call(literals(node.Args), sh.offset+int(node.Args[0].Pos().Line())-1)
			}
		}
		return true
	}
	syntax.Walk(file, visit)
	return true
}

func extendsPath(text string, assigns []*syntax.Assign) bool {
	return slices.ContainsFunc(assigns, func(a *syntax.Assign) bool {
		return a.Name != nil && a.Name.Value == "PATH" && addsBin(text[a.Pos().Offset():min(int(a.End().Offset()), len(text))])
	})
}

func literals(words []*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = literal(word.Parts)
	}
	return texts
}

func literal(parts []syntax.WordPart) (text string) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text += part.Value
		case *syntax.SglQuoted:
			text += part.Value
		case *syntax.DblQuoted:
			text += literal(part.Parts)
		case *syntax.ParamExp:
			if part.Param != nil && part.Param.Value == "GITHUB_WORKSPACE" {
				text += "$GITHUB_WORKSPACE"
			} else {
				text += unknown
			}
		default:
			text += unknown
		}
	}
	return text
}

func (sh *shell) cd(to string) {
	if rest, ok := strings.CutPrefix(to, "$GITHUB_WORKSPACE"); ok {
		sh.dir = path.Join(".", rest)
	} else if path.IsAbs(to) || to == "-" || strings.HasPrefix(to, "~") {
		sh.dir = unknown
	} else {
		sh.dir = path.Join(sh.dir, to)
	}
}

// call follows one command, on the script's line'th line from 0.
func (sh *shell) call(words []string, line int) {
	words = unwrap(words)
	if len(words) == 0 {
		return
	}
	program, args := words[0], words[1:]
	switch {
	case program == "cd" || program == "pushd":
		sh.cd(cmp.Or(cmp.Or(args...), "~"))
	case program == "popd":
		sh.dir = unknown
	case slices.Contains([]string{"command", "which", "type", "hash"}, program):
		sh.own = append(sh.own, args...)
	case runsInlineScript(program, args) && sh.depth < maxShells:
		inner := *sh
		inner.depth++
		inner.offset = line
		inner.run(args[1])
		sh.err = inner.err
	case installsGlobally(program, args):
		sh.supply(args)
		sh.checkCall(program, line)
	default:
		sh.checkCall(program, line)
	}
}

// programs are those of the dependencies where the script is now, each with its package.
func (sh *shell) programs() map[string]string {
	dir := sh.inRepository(sh.dir)
	if dir == "" || strings.Contains(dir, unknown) {
		return nil
	}
	programs, err := sh.programsIn(dir)
	sh.err = cmp.Or(sh.err, err)
	return programs
}

// isAvailable reports whether a bare call would find the program, which the package owner brings.
func (sh *shell) isAvailable(program, owner string) bool {
	switch {
	case sh.binOnPath, sh.runner.binOnPath:
		return true
	case slices.Contains(sh.own, program), isPreinstalled(program):
		return true
	}
	return slices.Contains(sh.supplied, program) || slices.Contains(sh.supplied, owner)
}

// checkCall reports a dependency's program that is not on PATH.
func (sh *shell) checkCall(program string, line int) {
	owner := sh.programs()[program]
	if owner == "" || sh.isAvailable(program, owner) {
		return
	}
	call := Call{Place{sh.doc.name, sh.fileLine(program, line)}, program, owner, sh.unsure}
	if !slices.Contains(sh.Calls, call) {
		sh.Calls = append(sh.Calls, call)
	}
}

// fileLine places a call in the file. Only a "|" block keeps the script's lines.
func (sh *shell) fileLine(program string, line int) int {
	if sh.node.Style&yaml.LiteralStyle != 0 {
		return sh.node.Line + 1 + line
	}
	first := min(sh.node.Line, len(sh.doc.lines))
	return first + max(0, slices.IndexFunc(sh.doc.lines[first-1:], func(text string) bool { return strings.Contains(text, program) }))
}
