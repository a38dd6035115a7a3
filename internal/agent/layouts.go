package agent

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// walkAtDepth visits the entries that lie depth folders under dir. It is not a glob,
// since dir may hold a bracket.
func walkAtDepth(dir string, depth int, visit func(dir string, entry fs.DirEntry)) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if depth == 0 {
			visit(dir, entry)
		} else if !entry.Type().IsRegular() {
			walkAtDepth(filepath.Join(dir, entry.Name()), depth-1, visit)
		}
	}
}

func claudeFiles(home string) (found []transcript) {
	walkAtDepth(filepath.Join(home, "projects"), 1, func(dir string, entry fs.DirEntry) {
		// agent-*.jsonl are subagents, which cannot be resumed.
		if id, ok := strings.CutSuffix(entry.Name(), ".jsonl"); ok && !strings.HasPrefix(id, "agent-") {
			found = append(found, transcript{id, filepath.Join(dir, entry.Name())})
		}
	})
	return found
}

func parseClaude(line []byte) entry {
	record := decode[struct {
		Type, Cwd, GitBranch, Timestamp string
		Summary, CustomTitle, AITitle   string
		IsMeta, IsSidechain             bool
		Message                         struct{ Content content }
	}](line)
	e := entry{
		dir: record.Cwd, branch: record.GitBranch, at: parseTime(record.Timestamp),
		title: cmp.Or(record.CustomTitle, record.AITitle),
	}
	switch {
	case record.IsMeta || record.IsSidechain:
	case record.Type == "summary":
		e.title = record.Summary
	case record.Type == "user":
		e.prompt = record.Message.Content.userText()
	case record.Type == "assistant":
		e.answer = record.Message.Content
	}
	return e
}

func codexFiles(home string) (found []transcript) {
	const dateFolders = 3 // YYYY/MM/DD
	walkAtDepth(filepath.Join(home, "sessions"), dateFolders, func(dir string, entry fs.DirEntry) {
		name, isLines := strings.CutSuffix(entry.Name(), ".jsonl")
		if name, ok := strings.CutPrefix(name, "rollout-"); ok && isLines {
			found = append(found, transcript{rolloutID(name), filepath.Join(dir, entry.Name())})
		}
	})
	return found
}

// rolloutID takes the id from "<time>-<id>", in which both hold dashes.
func rolloutID(name string) string {
	const (
		uuidShape = "00000000-0000-0000-0000-000000000000"
		timeShape = "2006-01-02T15-04-05"
	)
	if len(name) >= len(uuidShape) {
		id := name[len(name)-len(uuidShape):]
		if strings.Count(id, "-") == strings.Count(uuidShape, "-") && id[strings.IndexByte(uuidShape, '-')] == '-' {
			return id
		}
	}
	if len(name) > len(timeShape) && name[len(time.DateOnly)] == 'T' && name[len(timeShape)] == '-' {
		return name[len(timeShape)+1:]
	}
	_, id, _ := strings.Cut(name, "-")
	return id
}

func parseCodex(line []byte) entry {
	record := decode[struct {
		Type, Timestamp string
		Payload         struct {
			Type, Role, Cwd, Timestamp string
			Message, Content           content
			Git                        struct{ Branch string }
			Error                      struct{ Message string }
			Source                     struct{ Subagent json.RawMessage }
			ThreadSource               string `json:"thread_source"`
		}
	}](line)
	p := record.Payload
	e := entry{dir: p.Cwd, branch: p.Git.Branch, at: parseTime(cmp.Or(p.Timestamp, record.Timestamp))}
	switch {
	case record.Type == "session_meta":
		e.subagent = p.Source.Subagent != nil || p.ThreadSource == "subagent"
	case p.Type == "task_complete":
		e.endsTurn = true
		e.failure = p.Error.Message
	case p.Type == "user_message":
		e.prompt = p.Message.userText()
	case p.Role == "user":
		e.prompt = p.Content.userText()
	case p.Type == "agent_message":
		e.answer = p.Message
	case p.Role == "assistant":
		e.answer = p.Content
	}
	return e
}

func copilotFiles(home string) (found []transcript) {
	walkAtDepth(filepath.Join(home, "session-state"), 0, func(dir string, entry fs.DirEntry) {
		if !entry.Type().IsRegular() {
			found = append(found, transcript{entry.Name(), filepath.Join(dir, entry.Name(), "events.jsonl")})
		}
	})
	return found
}

func parseCopilot(line []byte) entry {
	record := decode[struct {
		Type, Timestamp string
		Data            struct {
			Content content
			Context struct{ Cwd, Branch string }
		}
	}](line)
	e := entry{dir: record.Data.Context.Cwd, branch: record.Data.Context.Branch, at: parseTime(record.Timestamp)}
	switch record.Type {
	case "user.message":
		e.prompt = record.Data.Content.text()
	case "assistant.message":
		e.answer = record.Data.Content
	}
	return e
}
