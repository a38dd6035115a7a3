package release

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/words"
	"devtool/release/internal/version"
)

// source is what a gate needs besides the repository.
type source int

const (
	needsNothing source = iota
	needsIssues         // GitHub, or an exported file
	needsGitHub
)

type gate struct {
	id    string
	needs source
	check func(context.Context, *checkState) (outcome, error)
}

// builtIn lists the gates in the order of the report.
var builtIn = []gate{
	{"blockers", needsIssues, checkBlockers},
	{"scope", needsIssues, checkScope},
	{"reviews", needsGitHub, checkReviews},
	{"issue-refs", needsGitHub, checkIssueRefs},
	{"duplicates", needsNothing, checkDuplicates},
	{"ci", needsGitHub, checkCI},
	{"validation", needsNothing, checkValidation},
	{"version", needsNothing, checkVersion},
	{"changelog", needsNothing, checkChangelog},
	{"branch", needsNothing, checkBranch},
	{"workflows", needsNothing, checkWorkflows},
	{"secrets", needsNothing, checkSecrets},
	{"removals", needsNothing, checkRemovals},
}

// GateIDs lists the built-in gates, and then the team's own that are trusted.
func GateIDs(settings config.Release) []string {
	var ids []string
	for _, g := range builtIn {
		ids = append(ids, g.id)
	}
	for _, command := range settings.Commands {
		ids = append(ids, command.ID)
	}
	return ids
}

// untrustedID stands for all of the team's gates while their ids are withheld.
const untrustedID = "command"

// gatesOf lists a run's gates, having checked all that refers to them.
func gatesOf(cfg *config.Config, options Options) ([]gate, error) {
	gates, ids := slices.Clone(builtIn), GateIDs(cfg.Release)
	for i, command := range cfg.Release.Commands {
		if err := validateCommand(command, ids[:len(builtIn)+i]); err != nil {
			return nil, errs.Errorf("%s: %w", cfg.Origin("release.command"), err)
		}
		gates = append(gates, commandGate(command))
	}
	var untrusted error
	if err := cfg.RequireTrust("release.command"); err != nil {
		untrusted = errs.Errorf("%w", err).WithHint("review them with `devtool trust`; in CI, run `devtool trust --yes` first")
		refuse := func(context.Context, *checkState) (outcome, error) { return outcome{}, untrusted }
		gates = append(gates, gate{untrustedID, needsNothing, refuse})
		ids = append(ids, untrustedID)
	}
	for _, id := range slices.Concat(options.Only, options.Skip) {
		err := knownGate(id, ids)
		if err != nil && untrusted != nil {
			return nil, errs.Errorf("%s, and %w", err.Error(), untrusted)
		}
		if err != nil {
			return nil, err
		}
	}
	if untrusted != nil { // a setting may name one of the withheld gates
		ids = slices.AppendSeq(ids, maps.Keys(cfg.Release.Severity))
		for _, w := range cfg.Release.Waivers {
			ids = append(ids, w.Gate)
		}
	}
	return gates, validate(cfg, ids)
}

func knownGate(id string, ids []string) error {
	if slices.Contains(ids, id) {
		return nil
	}
	err := errs.Errorf("there is no gate %q", id)
	if meant := words.Nearest(id, ids); meant != "" {
		return err.WithHint("did you mean %q?", meant)
	}
	return err.WithHint("the gates are %s", strings.Join(ids, ", "))
}

// validate checks what the configuration's types cannot.
func validate(cfg *config.Config, ids []string) error {
	settings := cfg.Release
	at := func(key string, err error) error { return errs.Errorf("%s: %s: %w", cfg.Origin(key), key, err) }
	for _, id := range slices.Sorted(maps.Keys(settings.Severity)) {
		if err := knownGate(id, ids); err != nil {
			return at("release.severity."+id, err)
		}
	}
	for _, w := range settings.Waivers {
		if _, ok := version.Parse(w.Version); !ok || w.Gate == "" || strings.TrimSpace(w.Reason) == "" {
			return at("release.waiver", errs.Errorf("a waiver needs a gate, one version and a reason").
				WithHint(`for example gate = "reviews", version = "1.4.2", reason = "hotfix, reviewed afterwards"`))
		}
		if err := knownGate(w.Gate, ids); err != nil {
			return at("release.waiver", err)
		}
	}
	if _, err := regexp.Compile(settings.IssuePattern); err != nil {
		return at("release.issue_pattern", err)
	}
	for _, file := range settings.VersionFiles {
		if _, err := regexp.Compile(file.Pattern); err != nil {
			return at("release.version_file", err)
		}
		if file.Path == "" {
			return at("release.version_file", errs.Errorf("each needs a path").WithHint(`for example path = "src/version.h"`))
		}
	}
	if settings.Approvals < 0 {
		return at("release.approvals", errs.Errorf("must not be negative"))
	}
	return nil
}
