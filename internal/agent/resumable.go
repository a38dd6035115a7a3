package agent

import (
	"encoding/json"
	"errors"
	"io/fs"

	"devtool/internal/errs"
	"devtool/internal/textfile"
)

// ErrNoFiles means that the runtime has nothing on disk for a session.
var ErrNoFiles = errors.New("has no files on disk")

// checkResumable makes sure that a resume would continue this session. Given an id
// that it cannot load, copilot quietly starts a new one.
func (r Runtime) checkResumable(s Session) error {
	if s.ID == "" {
		return errs.Refusef("%s session %s %w that are known to be its own", r.Name, s.Ref, ErrNoFiles).
			WithHint("look for it in `devtool agent list`; after `devtool agent setup %s`, sessions report their ids", r.Name)
	}
	path, found := r.findTranscript(s)
	if !found {
		return errs.Refusef("%s session %s %w", r.Name, s.Ref, ErrNoFiles).
			WithHint("nothing was found for it under %s; start another with `devtool agent new`", r.Home())
	}
	err := checkEndRecords(path)
	if err == nil && r.layout.describe != nil {
		err = r.layout.describe(path, &Session{})
	}
	if notFound, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
		err = errors.New(notFound.Path + " is missing")
	}
	if err != nil {
		return errs.Refusef("%s session %s is not whole: %w", r.Name, s.Ref, err).
			WithHint("its files were left as they are; repair them, or start another with `devtool agent new`")
	}
	return nil
}

// checkEndRecords checks the first record and the last, which a crash cuts short.
func checkEndRecords(path string) error {
	f, info, err := openTranscript(path)
	if err != nil {
		return err
	}
	defer f.Close()
	firstOK := false
	eachLine(f, 0, maxRecord, func(line []byte) bool {
		firstOK = line[0] == '{' && json.Valid(line)
		return false
	})
	if !firstOK {
		return errors.New(path + " does not start with a record")
	}
	// The last line is known to be whole in the window only when another comes before it.
	for window := int64(tailSize); ; window *= 4 {
		lines := lastLines(f, info.Size(), window)
		if len(lines) < 2 && window < min(info.Size(), maxRecord) {
			continue
		}
		if len(lines) == 0 || !json.Valid(textfile.TrimMark(lines[0])) {
			return errors.New("the last line of " + path + " is half-written")
		}
		return nil
	}
}
