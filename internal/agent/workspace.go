package agent

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"devtool/internal/textfile"
)

// workspace is copilot's workspace.yaml. Writing to it would corrupt a live session.
type workspace struct {
	Cwd       string `yaml:"cwd"`
	Name      string `yaml:"name"`
	Summary   string `yaml:"summary"`
	Branch    string `yaml:"branch"`
	CreatedAt string `yaml:"created_at"`
	UpdatedAt string `yaml:"updated_at"`
}

// describeCopilot fills in what it can, also when it reports the file as damaged.
func describeCopilot(transcriptPath string, s *Session) error {
	path := filepath.Join(filepath.Dir(transcriptPath), "workspace.yaml")
	text, _, err := textfile.Read(path)
	if err != nil {
		return err
	}
	w := parseWorkspace(text)
	s.Dir = w.Cwd
	s.Branch = w.Branch
	s.Summary = cmp.Or(w.Summary, w.Name)
	s.CreatedAt = parseTime(w.CreatedAt)
	s.UpdatedAt = parseTime(w.UpdatedAt)
	if w.Cwd == "" {
		return errors.New(path + " names no folder")
	}
	return nil
}

func parseWorkspace(text []byte) workspace {
	// A carriage return inside the summary would end its line for YAML.
	clean := strings.ReplaceAll(string(text), "\r", " ")
	var w workspace
	if yaml.Unmarshal([]byte(clean), &w) == nil {
		return w
	}
	for line := range strings.Lines(clean) { // one bad line need not hide the others
		_ = yaml.Unmarshal([]byte(line), &w)
	}
	return w
}
