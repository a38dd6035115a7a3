package guard

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// maxNesting bounds scripts within scripts, as in sh -c "eval ...".
const maxNesting = 8

// effects is what a script can be seen to do, without running any of it.
type effects struct {
	shown  []string // files whose text would come back to the agent
	bypass string   // the first way round the hooks, as the start of a sentence
	err    error
}

// scope is the state of one shell. A copy is a subshell.
type scope struct {
	*effects
	variables map[string]string // with PWD
	hidden    bool              // standard output does not reach the agent
	input     []string          // the files that standard input is redirected from
	nesting   int
}

func readShell(script, dir string) (effects, error) {
	var found effects
	s := scope{effects: &found, variables: map[string]string{"PWD": dir}}
	s.script(script)
	return found, found.err
}

func (s scope) subshell() scope {
	s.variables = maps.Clone(s.variables)
	return s
}

func (s scope) script(text string) {
	s.nesting++
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		file, err = syntax.NewParser(syntax.Variant(syntax.LangZsh)).Parse(strings.NewReader(text), "")
	}
	switch {
	case err != nil:
		s.err = fmt.Errorf("the command cannot be read as a shell's: %w", err)
	case s.nesting > maxNesting:
		s.err = fmt.Errorf("the command nests more than %d shells", maxNesting)
	default:
		s.walk(file)
	}
}

// walk takes every branch, in the order of the text.
func (s scope) walk(root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			s.statement(node)
		case *syntax.CmdSubst:
			s.subshell().statements(node.Stmts)
		case *syntax.ProcSubst:
			s.subshell().statements(node.Stmts)
		case *syntax.Assign:
			s.assign(node)
			return true
		case *syntax.WordIter: // one value that holds all the words, which an unquoted use splits again
			s.variables[node.Name.Value] = strings.Join(s.fields(node.Items...), listSeparator)
			return true
		default:
			return true
		}
		return false
	})
}

// listSeparator parts the words of a loop. No path holds it.
const listSeparator = "\x1f"

func (s scope) statements(list []*syntax.Stmt) {
	for _, statement := range list {
		s.statement(statement)
	}
}

func (s scope) statement(statement *syntax.Stmt) {
	for _, redirect := range statement.Redirs {
		target := strings.Join(s.fields(redirect.Word), " ")
		switch {
		case redirect.Op == syntax.RdrIn:
			s.input = []string{target}
		case writesFile(redirect):
			s.hidden = s.hidden || takesOutput(redirect) && !slices.Contains([]string{"/dev/stdout", "/dev/stderr", "/dev/tty"}, target)
			s.bypass = cmp.Or(s.bypass, changesHookFile(s.variables["PWD"], target))
		}
	}
	switch command := statement.Cmd.(type) {
	case nil:
		s.show(s.input) // as in $(< file)
	case *syntax.CallExpr:
		s.call(command)
	case *syntax.Subshell:
		s.subshell().statements(command.Stmts)
	case *syntax.BinaryCmd:
		s.binary(command)
	case *syntax.DeclClause, *syntax.TestClause: // what they substitute is not printed
		s.hidden = true
		s.walk(command)
	default:
		s.walk(command)
	}
}

func writesFile(r *syntax.Redirect) bool {
	return slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, r.Op)
}

func takesOutput(r *syntax.Redirect) bool { return r.N == nil || r.N.Value == "1" }

func (s scope) binary(command *syntax.BinaryCmd) {
	if command.Op != syntax.Pipe && command.Op != syntax.PipeAll {
		s.statement(command.X)
		s.statement(command.Y)
		return
	}
	source := s.subshell()
	source.hidden = s.hidden || s.swallows(command.Y)
	source.statement(command.X)
	s.subshell().statement(command.Y)
}

// swallows reports whether the next part of a pipeline keeps its input from the agent.
func (s scope) swallows(next *syntax.Stmt) bool {
	if slices.ContainsFunc(next.Redirs, func(r *syntax.Redirect) bool { return writesFile(r) && takesOutput(r) }) {
		return true
	}
	call, isCall := next.Cmd.(*syntax.CallExpr)
	return isCall && hidesInput(unwrap(s.fields(call.Args...)))
}

func (s scope) call(call *syntax.CallExpr) {
	command := unwrap(s.fields(call.Args...))
	inner := s
	inner.hidden = s.hidden || !printsArguments(command)
	for _, word := range call.Args {
		inner.walk(word)
	}
	inner.hidden = true
	if len(call.Args) > 0 {
		inner = inner.subshell() // the assignments are for this command alone
	}
	for _, assignment := range call.Assigns {
		inner.walk(assignment)
	}
	s.bypass = cmp.Or(s.bypass, bypassBy(command, s.variables["PWD"]))
	if script, runsOne := command.script(); runsOne {
		s.subshell().script(script)
	}
	if command.name == "cd" || command.name == "pushd" {
		s.variables["PWD"] = inDir(s.variables["PWD"], cmp.Or(append(command.operands(nil), "~")...))
	}
	s.show(filesShownBy(command, s.input))
}

func (s scope) assign(assignment *syntax.Assign) {
	if assignment.Name == nil || assignment.Value == nil {
		return
	}
	value, _ := expand.Literal(s.expansion(), assignment.Value) // what cannot be known is empty
	s.variables[assignment.Name.Value] = value
	s.bypass = cmp.Or(s.bypass, bypassByVariable(assignment.Name.Value+"="+value))
}

func (s scope) show(files []string) {
	for _, file := range files {
		if !s.hidden {
			s.shown = append(s.shown, inDir(s.variables["PWD"], file))
		}
	}
}

// fields expands quotes, variables and globs. A word that cannot be expanded is empty.
func (s scope) fields(words ...*syntax.Word) (fields []string) {
	for _, word := range words {
		expanded, err := expand.Fields(s.expansion(), word)
		if err != nil {
			expanded = []string{""}
		}
		for _, field := range expanded {
			fields = append(fields, strings.Split(field, listSeparator)...)
		}
	}
	return fields
}

func (s scope) expansion() *expand.Config {
	return &expand.Config{
		Env: expand.FuncEnviron(func(name string) string { return cmp.Or(s.variables[name], os.Getenv(name)) }),
		// In a path, a command's output is nearly always $(pwd) or the repository's top, where agents work.
		CmdSubst: func(out io.Writer, _ *syntax.CmdSubst) error {
			_, err := io.WriteString(out, s.variables["PWD"])
			return err
		},
		ProcSubst: func(*syntax.ProcSubst) (string, error) { return os.DevNull, nil },
		ReadDir2:  os.ReadDir,
	}
}
