package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"devtool/internal/cmdline"
	"devtool/internal/config"
)

// top is the top of the repository, from this package's folder.
const top = "../.."

func TestReferenceIsCurrent(t *testing.T) {
	for name, want := range map[string]string{"reference-commands.md": commandReference(), "reference-config.md": configReference()} {
		path := filepath.Join(top, "docs", name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("docs/%s is out of date; run `make docs`", name)
		}
	}
}

func commandReference() string {
	var page strings.Builder
	root := rootCommand()
	page.WriteString("# Command reference\n\n`make docs` generates this page from the help of each command.\n\n" +
		"Flags work before or after positional arguments, and `--` ends them. Every command takes these:\n")
	writeFlagTable(&page, cmdline.GlobalFlagRows())
	root.Walk(func(name string, command *cmdline.Command) {
		if command != root {
			fmt.Fprintf(&page, "\n%s %s\n\n%s.\n", strings.Repeat("#", min(3, strings.Count(name, " ")+1)), name, prose(command.Usage))
			if command.Aliases != nil {
				fmt.Fprintf(&page, "Also called `%s`.\n", strings.Join(command.Aliases, "`, `"))
			}
			fmt.Fprintf(&page, "\n```\n%s\n```\n", strings.Join(command.UsageLines(name), "\n"))
		}
		for i, sub := range command.VisibleCommands() {
			if i == 0 {
				page.WriteString("\n| Command | What it does |\n|---|---|\n")
			}
			fmt.Fprintf(&page, "| [%s](#%s) | %s |\n", sub.Name, anchor(name+" "+sub.Name), cell(sub.Usage))
		}
		if command != root {
			writeFlagTable(&page, command.FlagRows())
			writeDescription(&page, command.Description)
		}
	})
	return page.String()
}

func writeFlagTable(page *strings.Builder, rows []cmdline.Row) {
	if rows != nil {
		page.WriteString("\n| Flag | Meaning |\n|---|---|\n")
	}
	for _, row := range rows {
		fmt.Fprintf(page, "| `%s` | %s |\n", row.Term, cell(row.Text))
	}
}

func writeDescription(page *strings.Builder, description string) {
	for paragraph := range strings.SplitSeq(description, "\n\n") {
		if lines, ok := strings.CutPrefix(paragraph, "Examples:\n  "); ok {
			fmt.Fprintf(page, "\n```sh\n%s\n```\n", strings.ReplaceAll(lines, "\n  ", "\n"))
		} else if strings.Contains(paragraph, "\n  ") { // laid out by hand
			fmt.Fprintf(page, "\n```\n%s\n```\n", paragraph)
		} else {
			fmt.Fprintf(page, "\n%s\n", prose(paragraph))
		}
	}
}

// prose keeps Markdown from acting on text outside `code`.
func prose(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("*", `\*`, "<", `\<`, "~", `\~`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func cell(text string) string { return strings.ReplaceAll(prose(text), "|", `\|`) }

func configReference() string {
	var page strings.Builder
	page.WriteString("# Configuration reference\n\n`make docs` generates this page from the settings' definitions. `devtool config schema` prints\n" +
		"the same for editors, and `devtool config show` prints the values in effect.\n\n" +
		"\"Needs trust\" means that a value in `.devtool.toml` counts only after `devtool trust`.\n" +
		"A key with no default is empty, zero or false.\n")
	writeSettings(&page, "", config.NewSchema())
	return page.String()
}

// writeSettings writes a table's plain keys, then each table below it.
func writeSettings(page *strings.Builder, key string, table *config.Schema) {
	var rows, below strings.Builder
	earlier := &config.Schema{}
	for _, name := range slices.Sorted(maps.Keys(table.Properties)) {
		s, full := table.Properties[name], strings.TrimPrefix(key+"."+name, ".")
		header, inner := "["+full+"]", s
		if s.Items != nil {
			header, inner = "["+header+"]", s.Items
		} else if entry := s.Entries[".*"]; entry != nil {
			header, inner = "["+full+".NAME]", entry
		}
		if inner.Properties != nil {
			fmt.Fprintf(&below, "\n%s `%s`\n\n%s\n", strings.Repeat("#", min(3, strings.Count(full, ".")+2)), header, prose(s.Description))
			if reflect.DeepEqual(inner.Properties, earlier.Properties) {
				below.WriteString("It has the same keys as the table above.\n")
			} else {
				writeSettings(&below, full, inner)
			}
			earlier = inner
			continue
		}
		fallback := ""
		if s.Default != nil {
			fallback = "`" + strings.ReplaceAll(string(s.Default), `","`, `", "`) + "`"
		}
		fmt.Fprintf(&rows, "| `%s` | %s | %s | %s |\n", name, typeName(s), fallback, cell(s.Description))
	}
	if table.Rest != nil {
		fmt.Fprintf(&below, "\n### `[%s.NAME]`\n\n%s\nIt has the same keys as the table above.\n", key, prose(table.Rest.Description))
	}
	if rows.Len() > 0 {
		page.WriteString("\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n")
	}
	page.WriteString(rows.String() + below.String())
}

func typeName(s *config.Schema) string {
	switch {
	case s.Items != nil:
		return "list of " + typeName(s.Items)
	case s.Entries != nil:
		return "table of " + typeName(s.Entries[".*"])
	case s.Enum != nil:
		return "`" + strings.Join(s.Enum, "`, `") + "`"
	case s.Pattern != "":
		return "duration"
	}
	return s.Type
}
