package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/git/gittest"
)

func TestDocsNameOnlyWhatExists(t *testing.T) {
	gittest.Isolate(t)
	pages, _ := filepath.Glob(top + "/*.md")
	more, _ := filepath.Glob(top + "/docs/*.md")
	if len(more) == 0 {
		t.Fatal("found no docs")
	}
	for _, page := range append(pages, more...) {
		source, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, fault := range pageFaults(t, page, source) {
			t.Errorf("%s: %s", strings.TrimPrefix(page, top+"/"), fault)
		}
	}
	rootCommand().Walk(func(name string, command *cmdline.Command) {
		_, shown, _ := strings.Cut(command.Description, "Examples:\n")
		for _, fault := range append(blockFaults(shown), quotedFaults(command.Description)...) {
			t.Errorf("the help of %s: %s", name, fault)
		}
	})
}

func TestDocsCheckNoticesEachKindOfFault(t *testing.T) {
	gittest.Isolate(t)
	for _, page := range []string{
		"`devtool redact scna`", "`redact scan --nope`", "`--nope`", "`redact.nope`", "`[relay.nope]`", "`no_such_key = 1`",
		"`devtool status extra`", "`devtool redact scan --format xml`",
		"```\n$ cat x | devtool redact text --nope\n```", "```sh\ncd \"$(devtool worktree path --nope)\"\n```",
		"```toml\n[redact]\nnope = 1\n```", "[x](nope.md)", "[x](install.md#nope)",
	} {
		if faults := pageFaults(t, top+"/docs/page.md", []byte(page)); len(faults) != 1 {
			t.Errorf("%q gave %q, want one fault", page, faults)
		}
	}
}

func walkPage(source []byte, visit func(ast.Node)) {
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			visit(node)
		}
		return ast.WalkContinue, nil
	})
}

func pageFaults(t *testing.T, page string, source []byte) (faults []string) {
	walkPage(source, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			faults = append(faults, linkFaults(page, string(node.Destination))...)
		case *ast.Image:
			faults = append(faults, linkFaults(page, string(node.Destination))...)
		case *ast.CodeSpan:
			var span strings.Builder
			for part := node.FirstChild(); part != nil; part = part.NextSibling() {
				span.Write(part.(*ast.Text).Value(source))
			}
			faults = append(faults, spanFaults(strings.Join(strings.Fields(span.String()), " "))...)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			block := string(node.Lines().Value(source))
			if fenced, ok := node.(*ast.FencedCodeBlock); ok && string(fenced.Language(source)) == "toml" {
				faults = append(faults, settingsFaults(t, block)...)
			} else {
				faults = append(faults, blockFaults(block)...)
			}
		}
	})
	return faults
}

// settingsFaults loads an example, unless it is some other program's TOML.
func settingsFaults(t *testing.T, block string) []string {
	first := regexp.MustCompile(`(?m)^\[*(\w+)`).FindStringSubmatch(block)
	if first == nil || config.NewSchema().Properties[first[1]] == nil {
		return nil
	}
	if err := os.MkdirAll(config.UserDir(), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(config.UserDir(), "config.toml"), []byte(block), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := config.Load(t.Context(), nil); err != nil {
		return []string{fmt.Sprintf("an example of [%s] does not load: %v", first[1], err)}
	}
	return nil
}

func linkFaults(page, link string) []string {
	if strings.Contains(link, ":") {
		return nil
	}
	file, fragment, _ := strings.Cut(link, "#")
	if file != "" {
		page = filepath.Join(filepath.Dir(page), file)
	}
	if _, err := os.Stat(page); err != nil {
		return []string{"the link " + link + " is broken"}
	}
	if fragment == "" || filepath.Ext(page) != ".md" {
		return nil
	}
	var anchors []string
	source, _ := os.ReadFile(page)
	walkPage(source, func(node ast.Node) {
		if node.Kind() == ast.KindHeading {
			anchors = append(anchors, anchor(string(node.Lines().Value(source))))
		}
	})
	if !slices.Contains(anchors, fragment) {
		return []string{"the link " + link + " names no heading"}
	}
	return nil
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor is the fragment that GitHub gives a heading.
func anchor(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
