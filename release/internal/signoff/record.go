package signoff

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"time"

	"devtool/internal/errs"
	"devtool/internal/git"
)

const (
	formatVersion = 1
	// fingerprintSize makes a Fingerprint as long as a commit id. Committed records depend on it.
	fingerprintSize = 20
)

// Record is one version's sign-offs. It is committed, so that CI can read it.
type Record struct {
	Version  int       `json:"version"`
	Release  string    `json:"release"`
	Signoffs []Signoff `json:"signoffs"`
}

// Signoff says who tried one item, and on which code.
type Signoff struct {
	Section string    `json:"section,omitempty"`
	Item    string    `json:"item"`
	By      string    `json:"by"`
	At      time.Time `json:"at"`
	Commit  git.ID    `json:"commit"`
	// Tree is the Fingerprint of that commit. It outlives the commit, which a
	// squash merge replaces and a shallow clone lacks.
	Tree string `json:"tree"`
}

// Folder holds the records that go with a checklist.
func Folder(checklist string) string { return path.Join(path.Dir(checklist), "release-signoffs") }

// Decode reads a record; name is its file's, for messages.
func Decode(name string, text []byte) (record Record, err error) {
	if err := json.Unmarshal(text, &record); err != nil {
		return record, errs.Errorf("%s is damaged: %w", name, err).WithHint("repair it, or delete it and sign off again")
	}
	if record.Version > formatVersion {
		return record, errs.Errorf("%s has format version %d; this devtool reads up to %d", name, record.Version, formatVersion).
			WithHint("upgrade devtool")
	}
	return record, nil
}

// Encode gives the record's file.
func (r Record) Encode() ([]byte, error) {
	r.Version = formatVersion
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // people read it in reviews, and a signer is "Name <address>"
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return out.Bytes(), err
}

func (r Record) index(item Item) int {
	return slices.IndexFunc(r.Signoffs, func(s Signoff) bool { return s.Section == item.Section && s.Item == item.Text })
}

// For finds an item's sign-off. An item that was reworded has none.
func (r Record) For(item Item) (Signoff, bool) {
	if i := r.index(item); i >= 0 && r.Signoffs[i].By != "" {
		return r.Signoffs[i], true
	}
	return Signoff{}, false
}

// Set adds an item's sign-off, in place of an earlier one.
func (r *Record) Set(item Item, s Signoff) {
	s.Section, s.Item = item.Section, item.Text
	if i := r.index(item); i >= 0 {
		r.Signoffs[i] = s
	} else {
		r.Signoffs = append(r.Signoffs, s)
	}
}

// Fingerprint identifies the code among a commit's files, which come sorted.
func Fingerprint(entries []git.Entry, isCode func(path string) bool) string {
	hash := sha256.New()
	for _, entry := range entries {
		if isCode(entry.Path) {
			fmt.Fprintf(hash, "%s %s %s\x00", entry.Mode, entry.ID, entry.Path)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:fingerprintSize])
}
