package pane

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"devtool/internal/tmux/tmuxtest"
)

type outcome struct {
	stdout, stderr string
	status         int
}

func (r *rig) exec(ctx context.Context, command string, timeout time.Duration) (outcome, error) {
	var stdout, stderr bytes.Buffer
	status, err := r.target("w").Exec(ctx, Exec{Command: command, Stdout: &stdout, Stderr: &stderr, Timeout: timeout})
	return outcome{stdout.String(), stderr.String(), status}, err
}

func (r *rig) expect(command string, want outcome) {
	r.t.Helper()
	if got, err := r.exec(r.t.Context(), command, time.Minute); err != nil || got != want {
		r.t.Fatalf("%s: got %.200q, %.200q, %d, %v\n%s", command, got.stdout, got.stderr, got.status, err, r.tmux.Screen("%1"))
	}
}

func (r *rig) awaitPrompt() {
	r.t.Helper()
	tmuxtest.Eventually(r.t, "a prompt", func() bool {
		status, _ := r.target("w").Status(r.t.Context())
		return status.Activity == AtPrompt
	})
}

func inEachShell(t *testing.T, test func(r *rig, shell string)) {
	t.Parallel()
	for _, command := range [][]string{{"bash", "--norc"}, {"dash"}, {"zsh", "-f"}, {"fish", "--no-config"}} {
		t.Run(command[0], func(t *testing.T) {
			r := newRig(t)
			r.spawn("w", command...)
			r.awaitPrompt()
			test(r, command[0])
		})
	}
}

func TestExecIsExact(t *testing.T) {
	inEachShell(t, func(r *rig, shell string) {
		r.expect(`printf 'a\000b\r\n\033'; printf err >&2; exit 7`, outcome{"a\x00b\r\n\x1b", "err", 7})
		r.expect("echo 'it'\"'\"'s #{x} é;'\necho two >/dev/stderr # comment", outcome{"it's #{x} é;\n", "two\n", 0})
		r.expect("yes 0123456789 | head -n 130000", outcome{stdout: strings.Repeat("0123456789\n", 130000)})
		r.expect("echo "+strings.Repeat("x", 9000), outcome{stdout: strings.Repeat("x", 9000) + "\n"})
		r.expect("for i in 1 2; do echo $i; done", outcome{stdout: "1\n2\n"})
		r.expect("sleep 20 & echo left", outcome{stdout: "left\n"})
		r.expect(map[string]string{
			"bash": "[[ $BASH_VERSION ]]", "dash": `[ -z "$BASH_VERSION" ]`, "zsh": "(( $+ZSH_VERSION ))", "fish": "set -q FISH_VERSION",
		}[shell], outcome{})
		if got, err := r.exec(r.t.Context(), "if (", time.Minute); err != nil || got.status == 0 || got.stderr == "" {
			r.t.Errorf("a syntax error gave %+v, %v", got, err)
		}
	})
}

func TestExecRunsInViewInThePanesFolderAndEnvironment(t *testing.T) {
	inEachShell(t, func(r *rig, shell string) {
		r.must(os.Mkdir(filepath.Join(r.tmux.Dir, "sub"), 0o700))
		r.must(r.say("w", "cd sub; export COLOUR=teal; touch moved"))
		tmuxtest.Eventually(r.t, "the cd", func() bool { _, err := os.Stat(filepath.Join(r.tmux.Dir, "sub", "moved")); return err == nil })
		half := "touch half\ntouch typed"
		if shell == "dash" || shell == "fish" { // without brackets they would run the first line
			half = "touch half typed"
		}
		r.awaitPrompt()
		r.must(r.target("w").Send(r.t.Context(), Message{Text: []byte(half)}))
		r.tmux.WaitFor("%1", "typed")
		r.expect("echo $COLOUR; ls", outcome{stdout: "teal\nmoved\n"})
		r.tmux.WaitFor("%1", "$ echo $COLOUR; ls\nteal\nmoved\n")
	})
}

func TestExecInterruptsAtItsTimeOutAndLeavesThePaneUsable(t *testing.T) {
	inEachShell(t, func(r *rig, _ string) {
		_, err := r.exec(r.t.Context(), "sleep 100", time.Second)
		r.refused(err, ErrTimeout, "interrupted")
		r.expect("echo next", outcome{stdout: "next\n"})
	})
}

// during runs act once the command has printed "going".
func (r *rig) during(ctx context.Context, command string, act func()) (got outcome, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		got, err = r.exec(ctx, "printf 'go%s\\n' ing; "+command, time.Minute)
	}()
	r.tmux.WaitFor("%1", "going")
	act()
	<-done
	return got, err
}

func TestACommandTakesInputAndCtrlC(t *testing.T) {
	r := newRig(t)
	r.spawn("w")
	got, err := r.during(t.Context(), "read -r line; echo \"got $line\"; cat", func() {
		r.must(r.say("w", "this"))
		r.tmux.WaitFor("%1", "got this")
		r.must(r.target("w").Send(t.Context(), Message{Keys: []string{"C-c"}}))
	})
	if r.must(err); got != (outcome{"going\ngot this\n", "", 130}) {
		t.Errorf("got %+v", got)
	}
}

func TestCancellingExecStopsTheCommand(t *testing.T) {
	r := newRig(t)
	r.spawn("w")
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := r.during(ctx, "exec sleep 100", cancel); err == nil {
		t.Error("it succeeded")
	}
	r.awaitPrompt()
}

func TestExecLeavesNoFiles(t *testing.T) {
	r := newRig(t)
	r.spawn("w")
	r.expect("true", outcome{})
	_, typed, _ := strings.Cut(r.tmux.Screen("%1"), "/bin/sh ")
	script, _, _ := strings.Cut(typed, "\n")
	if _, err := os.Stat(filepath.Dir(script)); filepath.Base(script) != "run" || err == nil {
		t.Errorf("the folder of %q is still there", script)
	}
}

func TestExecDoesNotWaitForWhatIsGone(t *testing.T) {
	r := newRig(t)
	r.spawn("w")
	if _, err := r.exec(t.Context(), "kill -9 $PPID", 0); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Errorf("got %v", err)
	}
	_, err := r.during(t.Context(), "sleep 100", func() { r.tmux.Run("kill-pane", "-t", "%1") })
	r.refused(err, ErrStale)
}

func TestExecRefusesWhatIsNotAPrompt(t *testing.T) {
	t.Parallel()
	for name, typed := range map[string]string{
		"a program": "cat", "a bash script": "bash -c 'read x; :'", "a builtin": "read x", "a loop": "while :; do :; done", "a second line": `echo \`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.spawn("w", "bash", "--norc")
			r.awaitPrompt()
			r.must(r.say("w", "printf 'go%s\\n' ing; "+typed))
			r.tmux.WaitFor("%1", map[bool]string{true: "\n>", false: "going"}[name == "a second line"])
			_, err := r.exec(t.Context(), "true", time.Minute)
			if r.refused(err, ErrOtherProgram, "not at a shell prompt"); strings.Contains(r.tmux.Screen("%1"), "/bin/sh") {
				t.Error("it typed all the same")
			}
		})
	}
}

func FuzzStreamEndsAtItsTrailerHoweverItIsCut(f *testing.F) {
	f.Add([]byte("out\x1b]99\x1b"), uint8(3))
	f.Fuzz(func(t *testing.T, output []byte, size uint8) {
		s := stream{trailer: "\x1b]9999;TOKEN;"}
		if bytes.Contains(output, []byte(s.trailer)) {
			return
		}
		var got []byte
		for rest := string(output) + s.trailer + "130\alater"; !s.ended; {
			n := min(len(rest), int(size)+1)
			got, rest = append(got, s.feed([]byte(rest[:n]))...), rest[n:]
		}
		if !bytes.Equal(got, output) || s.status != 130 {
			t.Errorf("got %q, %d", got, s.status)
		}
	})
}
