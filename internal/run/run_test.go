package run

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestFailureCarriesStatusAndStderr(t *testing.T) {
	err := Cmd{Name: "sh", Args: []string{"-c", "echo broken >&2; exit 7"}}.Run(t.Context())
	if !Exited(err, 7) || err.Error() != "sh: broken" {
		t.Fatalf("got %v", err)
	}
}

func TestMissingProgramIsRecognisable(t *testing.T) {
	if err := (Cmd{Name: "no-such-program"}).Run(t.Context()); !errors.Is(err, ErrNotFound) {
		t.Fatalf("got %v", err)
	}
}

func TestEnvironmentIsExtendedAndTrimmed(t *testing.T) {
	t.Setenv("GONE", "x")
	t.Setenv("KEPT", "k")
	cmd := Cmd{Name: "sh", Args: []string{"-c", `printf %s "$GONE$KEPT$NEW"`}, Env: []string{"NEW=n"}, Unset: []string{"GONE"}}
	if out, err := cmd.Output(t.Context()); err != nil || string(out) != "kn" {
		t.Fatalf("got %q, %v", out, err)
	}
}

func TestCancellingAGroupStopsGrandchildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p, err := Cmd{Name: "sh", Args: []string{"-c", "(echo up; exec sleep 600) & wait"}, Group: true}.Start(ctx)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.Out.Read(make([]byte, 3)); err != nil {
		t.Fatal(err)
	}
	cancel()
	_, _ = io.ReadAll(p.Out) // ends only once the grandchild has let go of the pipe
	if err := p.Wait(); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func TestAChildThatIgnoresTheSignalGetsOnlyTheGrace(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p, err := Cmd{Name: "sh", Args: []string{"-c", "trap '' TERM; echo up; exec sleep 600"}}.Start(ctx)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.Out.Read(make([]byte, 3)); err != nil {
		t.Fatal(err)
	}
	cancel()
	if err := p.Wait(); !errors.Is(err, context.Canceled) || p.cmd.WaitDelay != StopGrace {
		t.Fatalf("got %v, with a wait of %s", err, p.cmd.WaitDelay)
	}
}

func TestQuotedWordsSurviveTheShell(t *testing.T) {
	for _, word := range []string{"", "plain", "a b", "it's", "$(id)", "`id`", "a\nb", "*", "~", "a=b"} {
		out, err := Cmd{Name: "sh", Args: []string{"-c", "printf %s " + Quote(word)}}.Output(t.Context())
		if err != nil || string(out) != word {
			t.Errorf("%q came back as %q, %v", word, out, err)
		}
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	var tail Tail
	_, _ = io.WriteString(&tail, strings.Repeat("a", 3*tailSize))
	_, _ = io.WriteString(&tail, "end")
	if got := tail.String(); len(got) != tailSize || !strings.HasSuffix(got, "aend") {
		t.Fatalf("kept %d bytes", len(got))
	}
}
