package agent

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/uuid"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/store"
	"devtool/internal/tmux"
)

const (
	// keyVariable tells the hook which record its session was started for.
	keyVariable = "DEVTOOL_SESSION_KEY"
	// idWait is how long a new session may take to show its id before the next may start.
	idWait = 2 * time.Second
	idPoll = 25 * time.Millisecond
)

// NewSession names a session that is yet to be started in dir. The label may be empty.
func NewSession(runtime, label, dir string) Session {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && dir != "" { // as the agent will record it
		dir = resolved
	}
	record := Record{Key: uuid.NewString(), Runtime: runtime, Label: label, Alias: Alias(label), Dir: dir}
	return withRef(Session{Record: record, New: true})
}

// Reserve records a new session, so that its alias resolves before it has
// started. A second call for the same session changes nothing.
func (s *Sessions) Reserve(ctx context.Context, session Session) error {
	return s.update(ctx, func(state *records) error {
		if state.byKey(session.Key) != nil {
			return errUnchanged
		}
		if holder := state.first(func(r Record) bool { return r.Alias != "" && r.Alias == session.Alias }); holder != nil {
			if time.Since(holder.SeenAt) < creationWindow || s.Exists(Session{Record: *holder}) {
				return errs.Refusef("@%s already names a session", session.Alias).WithHint("resume that one, or choose another label")
			}
			holder.Alias = ""
		}
		state.add(session.Record)
		return nil
	})
}

// Exists reports whether the session is running or has files.
func (s *Sessions) Exists(session Session) bool {
	r, known := s.runtime(session.Runtime)
	if !known || session.State() == Running {
		return true
	}
	if r.foreign { // it has no files that we know
		return !session.New
	}
	_, onDisk := r.findTranscript(session)
	return onDisk
}

// prepare checks that a session can be started or resumed, brings its id and
// folder up to date, and gives the runtime as that folder configures it.
func (s *Sessions) prepare(ctx context.Context, session *Session) (Runtime, error) {
	r, known := s.runtime(session.Runtime) // one that is not may be its repository's
	if known && !r.foreign && !session.New {
		if err := s.refreshToResume(ctx, r, session); err != nil {
			return r, err
		}
	}
	if err := checkFolder(*session); err != nil {
		return r, err
	}
	_, cfg, err := config.Open(ctx, session.Dir) // its repository may restrict its agents
	if err != nil {
		return r, err
	}
	return FindInstalled(cfg, session.Runtime)
}

func (s *Sessions) refreshToResume(ctx context.Context, r Runtime, session *Session) error {
	if err := s.identify(ctx); err != nil {
		return err
	}
	current, err := s.Current(*session)
	if err != nil {
		return err
	}
	*session = current
	if err := r.checkResumable(current); err != nil {
		return err
	}
	*session = s.Describe(current)
	return nil
}

func checkFolder(session Session) error {
	if info, err := os.Stat(session.Dir); err == nil && info.IsDir() {
		return nil
	}
	if session.New {
		return errs.Errorf("cannot start in %s: no such folder", session.Dir).WithHint("create it, or name another")
	}
	return errs.Refusef("the folder of session %s is gone: %s", session.Ref, cmp.Or(session.Dir, "none is recorded")).
		WithHint("a session runs only in its own folder; put that back")
}

// OpenPane starts or resumes a session as a new worker, named after its ref.
// The place is the zero one if nothing was started.
func (s *Sessions) OpenPane(ctx context.Context, session *Session, prompt string) (Place, error) {
	r, err := s.prepare(ctx, session)
	if err != nil {
		return Place{}, err
	}
	idUnknown := session.New && r.picksOwnID()
	if idUnknown {
		// One at a time, so that a session's files have only one start to belong to.
		unlock, err := store.Lock(ctx, filepath.Join(s.dir, "start.lock"))
		if err != nil {
			return Place{}, err
		}
		defer unlock()
	}
	worker := pane.Spec{ID: session.Ref, Launch: tmux.Launch{Dir: session.Dir}}
	target, err := s.start(ctx, r, session, prompt, worker, s.panes.SpawnNumbered)
	if target == nil {
		return Place{}, err
	}
	if err == nil && idUnknown {
		err = s.awaitID(ctx, session)
	}
	return placeOf(target.Pane, target.Name), err
}

// StartWorker starts a new session in the pane that spawn opens. The worker has a folder
// to itself, so nothing waits for the session's id. The target is nil if nothing was started.
func (s *Sessions) StartWorker(ctx context.Context, r Runtime, prompt string, worker pane.Spec, spawn Spawner) (*pane.Target, error) {
	session := NewSession(r.Name, "", worker.Dir)
	target, err := s.start(ctx, r, &session, prompt, worker, spawn)
	if target == nil {
		_ = s.Forget(context.WithoutCancel(ctx), session.Key) // a nameless record that is left expires
	}
	return target, err
}

// Spawner opens a worker's pane, as pane.Client's Spawn does.
type Spawner func(context.Context, pane.Spec) (*pane.Target, error)

// start is the one way by which an agent gets into a pane. The session is
// recorded first, since the agent's hook may report before spawn returns.
func (s *Sessions) start(
	ctx context.Context, r Runtime, session *Session, prompt string, worker pane.Spec, spawn Spawner,
) (*pane.Target, error) {
	launch, err := r.interactiveLaunch(*session, prompt)
	if err != nil {
		return nil, err
	}
	var idClues *clues
	if session.New && r.picksOwnID() {
		idClues = r.newClues(prompt)
	}
	err = s.edit(ctx, session, func(record *Record) {
		record.ID = cmp.Or(record.ID, launch.SessionID)
		record.Clues = idClues
	})
	if err != nil {
		return nil, err
	}
	worker.Command = r.withoutDaemon(ctx, launch.Argv)
	worker.KeepOnFailure = true
	worker.Env = slices.Concat(worker.Env, r.environment(), []string{keyVariable + "=" + session.Key, headlessVariable + "="})
	target, err := spawn(ctx, worker)
	if err != nil {
		return nil, err
	}
	// It is running now: record that even after Ctrl-C.
	return target, s.recordPlace(context.WithoutCancel(ctx), session, placeOf(target.Pane, target.Name))
}

// recordPlace notes the pane that was just opened for a session.
func (s *Sessions) recordPlace(ctx context.Context, session *Session, place Place) error {
	return s.update(ctx, func(state *records) error {
		record := state.byKey(session.Key)
		if record == nil {
			return errUnchanged
		}
		reported := slices.IndexFunc(record.Places, func(p Place) bool { return p.Pane == place.Pane })
		if reported >= 0 {
			place.Agent = record.Places[reported].Agent // its hook was quicker
		} else {
			place.Agent = place.Pane
			record.stopAwaiting()
			record.MidTurn = false
		}
		state.occupy(record, place)
		session.Record = *record
		return nil
	})
}

func (s *Sessions) awaitID(ctx context.Context, session *Session) error {
	deadline := time.Now().Add(idWait)
	for session.ID == "" && time.Now().Before(deadline) {
		identifyErr := s.identify(ctx)
		current, err := s.Current(*session)
		*session = current
		if identifyErr != nil || err != nil {
			return errors.Join(identifyErr, err)
		}
		time.Sleep(idPoll)
	}
	return nil
}
