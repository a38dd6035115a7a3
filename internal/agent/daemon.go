package agent

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/proc"
	"devtool/internal/run"
	"devtool/internal/tmux"
)

const (
	// helpTimeout and queueTimeout are far more than either takes, on a busy machine too.
	helpTimeout  = 5 * time.Second
	queueTimeout = 30 * time.Second
	// shownPrompt is how much of a prompt's start must be on a screen for the pane to be its session's.
	shownPrompt = 60
)

// ErrHeld means that another process has the session open, and the runtime allows only one.
var ErrHeld = errors.New("is held open by another process")

// daemon is a server of the runtime's own, which holds the sessions of all its
// terminals, runs their hooks, and outlives them. The zero value is none.
type daemon struct {
	argument string   // by which its process is known
	optOut   string   // the flag that keeps a session in its own process; older versions lack it
	conflict string   // what a resume says of a session that is held
	queue    []string // arguments that hand it a message
}

func (d daemon) is(process proc.Info) bool {
	return d.argument != "" && len(process.Args) > 1 && slices.Contains(process.Args[1:], d.argument)
}

// withoutDaemon has an interactive session end with its pane, so that it can be resumed afterwards.
func (r Runtime) withoutDaemon(ctx context.Context, argv []string) []string {
	chosenAlready := slices.ContainsFunc(argv, func(word string) bool { return word == r.daemon.optOut || strings.HasPrefix(word, "--remote") })
	if r.daemon.optOut == "" || chosenAlready {
		return argv
	}
	ctx, cancel := context.WithTimeout(ctx, helpTimeout)
	defer cancel()
	command := r.command()
	help, _ := run.Cmd{Name: command[0], Args: slices.Concat(command[1:], []string{"--help"}), Env: r.environment(), Group: true}.Output(ctx)
	if !bytes.Contains(help, []byte(r.daemon.optOut)) {
		return argv
	}
	return slices.Insert(argv, len(command), r.daemon.optOut)
}

// explainHeld turns the runtime's words for a session that is held into ErrHeld.
func (r Runtime) explainHeld(session Session, err error) error {
	if err == nil || r.daemon.conflict == "" || !strings.Contains(err.Error(), r.daemon.conflict) {
		return err
	}
	return errs.Refusef("%s session %s %w, usually %[1]s's background server", r.Name, session.Ref, ErrHeld).
		WithHint("write to it with `devtool relay route %s`, which hands the message to that server", run.Quote("@"+session.Ref+" TEXT"))
}

// IsHosted reports whether a daemon that has run the session's hooks is still there.
func (r Record) IsHosted() bool { return running(r.Host) }

// hostedSilence is how long a turn in a daemon may write nothing and still count. No hook tells of an interrupt.
const hostedSilence = 15 * time.Minute

// WorksInDaemon reports whether the session is in the middle of a turn that its daemon runs.
func (r Record) WorksInDaemon() bool {
	if !r.MidTurn || !r.IsHosted() {
		return false
	}
	info, err := os.Stat(r.Transcript)
	return err == nil && time.Since(info.ModTime()) < hostedSilence
}

// Queue hands a prompt to the daemon that holds a session. It goes by the session's id, so it
// needs no pane, and reaches the session whatever a terminal is showing.
func (s *Sessions) Queue(ctx context.Context, session *Session, prompt string) error {
	r, err := s.prepare(ctx, session)
	if err != nil {
		return err
	}
	argv := r.command()
	for _, word := range r.daemon.queue {
		argv = append(argv, strings.NewReplacer("{id}", session.ID, "{prompt}", prompt).Replace(word))
	}
	queuedAt := time.Now()
	limited, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	if _, err := (run.Cmd{Name: argv[0], Args: argv[1:], Dir: session.Dir, Env: r.environment(), Group: true}).Output(limited); err != nil {
		return errs.Errorf("%s's background server holds the session, and did not take the message: %w", r.Name, err).
			WithHint("upgrade %s, or end that server; sessions that devtool starts do not use it", r.Name)
	}
	return s.edit(ctx, session, func(record *Record) {
		if record.ChangedAt.Before(queuedAt) { // else its hook was quicker
			record.stopAwaiting()
			record.MidTurn = true
			record.ChangedAt = queuedAt
		}
	})
}

// hostedPosition places a session whose hook a daemon ran. TMUX_PANE is then that of whoever started
// the daemon, so a pane is taken only at the session's first prompt, if it alone shows that prompt.
func (s *Sessions) hostedPosition(ctx context.Context, r Runtime, e Event, host proc.ID, earlier *Record) position {
	at := position{host: host}
	isFirstPrompt := e.kind == promptSubmitted && (earlier == nil || earlier.ChangedAt.IsZero())
	if !isFirstPrompt {
		return at
	}
	socket, _, _ := strings.Cut(os.Getenv("TMUX"), ",")
	server := tmux.NewServer(socket)
	panes, _ := server.List(ctx) // a session does without a pane
	screens, _ := server.Screens(ctx, slices.DeleteFunc(panes, func(p tmux.Pane) bool {
		_, runs := r.inForeground(placeOf(p, ""))
		return !runs
	}))
	prompt := stripLayout(e.text)
	prompt = prompt[:min(len(prompt), shownPrompt)]
	var showing []string
	for id, view := range screens {
		if filepath.Clean(view.Dir) == filepath.Clean(e.dir) && strings.Contains(stripLayout(view.Text), prompt) {
			showing = append(showing, id)
		}
	}
	if len(showing) != 1 {
		return at
	}
	place, err := s.placeOfPane(ctx, socket, showing[0])
	if agent, runs := r.inForeground(place); err == nil && runs {
		place.Agent = agent.ID
		at.place = place
	}
	return at
}
