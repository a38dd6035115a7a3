package status

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/textfile"
)

const (
	latestEntries = 3
	maxTitle      = 200 // in characters
)

// Team is the folder in which a team of agents keeps its notes.
type Team struct {
	Folder string  `json:"folder"`
	Inbox  int     `json:"inbox"` // files in decisions/inbox
	Log    []Entry `json:"log"`   // the latest of orchestration-log, newest first
}

// Entry is one file of a team's log.
type Entry struct {
	File  string `json:"file"`
	Title string `json:"title"` // its first line
}

// ReadTeams reads each kind of team folder from the first of roots that has it.
func ReadTeams(roots ...string) ([]Team, error) {
	teams := []Team{}
	for _, name := range []string{".ai-team", ".squad"} {
		for _, root := range roots {
			if info, err := os.Stat(filepath.Join(root, name)); root == "" || err != nil || !info.IsDir() {
				continue
			}
			team, err := readTeam(filepath.Join(root, name))
			if err != nil {
				return teams, err
			}
			teams = append(teams, team)
			break
		}
	}
	return teams, nil
}

func readTeam(dir string) (Team, error) {
	inbox, inboxErr := filesIn(filepath.Join(dir, "decisions", "inbox"))
	logDir := filepath.Join(dir, "orchestration-log")
	log, logErr := filesIn(logDir)
	slices.SortFunc(log, func(a, b fs.FileInfo) int {
		return cmp.Or(strings.Compare(dateKey(b), dateKey(a)), strings.Compare(b.Name(), a.Name()))
	})
	team := Team{Folder: filepath.Base(dir), Inbox: len(inbox), Log: []Entry{}}
	for _, file := range log[:min(len(log), latestEntries)] {
		team.Log = append(team.Log, Entry{file.Name(), title(filepath.Join(logDir, file.Name()))})
	}
	return team, errors.Join(inboxErr, logErr)
}

// filesIn passes over .gitkeep and its like, and over links, which a clone could aim anywhere.
func filesIn(dir string) (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && !strings.HasPrefix(info.Name(), ".") {
			files = append(files, info)
		}
	}
	return files, err
}

// dateKey orders entries. A date in the name wins, since a checkout gives every file the same time.
func dateKey(file fs.FileInfo) string {
	name := file.Name()
	if _, err := time.Parse(time.DateOnly, name[:min(len(name), len(time.DateOnly))]); err == nil {
		return name
	}
	return file.ModTime().UTC().Format("2006-01-02T15-04-05.000")
}

func title(path string) string {
	text, _, _ := textfile.Read(path) // its name is still worth showing
	for line := range strings.Lines(string(text)) {
		line = strings.Trim(line, "#- \t\r\n")
		if line != "" {
			letters := []rune(line)
			return string(letters[:min(len(letters), maxTitle)])
		}
	}
	return ""
}
