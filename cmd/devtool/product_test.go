package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
)

func TestProduct(t *testing.T) { runWorktreeScripts(t, "product") }

func TestInstaller(t *testing.T) {
	installer, err := os.ReadFile(top + "/install.sh")
	if err != nil {
		t.Fatal(err)
	}
	runScripts(t, "installer", func(env *testscript.Env) error {
		return os.WriteFile(env.WorkDir+"/install.sh", installer, 0o644)
	}, nil)
}

func TestVersionIsThatOfTheVersionFile(t *testing.T) {
	if file, err := os.ReadFile(top + "/VERSION"); err != nil || strings.TrimSpace(string(file)) != version {
		t.Errorf("VERSION holds %q (%v), but version.go says %q", file, err, version)
	}
}

func TestASlipInAnyCommandOrFlagSuggestsIt(t *testing.T) {
	suggests := func(meant string, words ...string) {
		last := words[len(words)-1]
		words[len(words)-1] = last + last[len(last)-1:] // a key that bounced
		if _, err := cmdline.Parse(rootCommand(), words); errs.Hint(err) != "did you mean "+meant+"?" {
			t.Errorf("%q: got the hint %q, want one of %s", words, errs.Hint(err), meant)
		}
	}
	rootCommand().Walk(func(name string, command *cmdline.Command) {
		for _, sub := range command.VisibleCommands() {
			if command.Action == nil { // else the word is an argument, which the command judges
				suggests("`"+name+" "+sub.Name+"`", append(strings.Fields(name)[1:], sub.Name)...)
			}
		}
		for _, flag := range command.VisibleFlags() {
			suggests(cmdline.Dashed(flag.Names()[0]), append(strings.Fields(name)[1:], cmdline.Dashed(flag.Names()[0]))...)
		}
	})
}
