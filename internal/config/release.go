package config

import "time"

// Release is the [release] table.
type Release struct {
	TagPrefix string `toml:"tag_prefix" doc:"What comes before the version in a tag. With the default, a bare 1.2.3 counts too."`

	BlockerLabels []string `toml:"blocker_labels" doc:"Labels that make an issue of this release a blocker. Each must exist."`
	ScopeLabels   []string `toml:"scope_labels" doc:"Labels that mean \"must ship in this release\"; {version}, {major} and {minor} are filled in."`
	Milestones    []string `toml:"milestones" doc:"Milestones that mean the same, as templates too."`

	Approvals     int      `toml:"approvals" doc:"Approvals that each pull request needs from people other than its author."`
	CountStale    bool     `toml:"count_stale" doc:"Whether an approval of an earlier commit of the pull request counts."`
	CountTrailers bool     `toml:"count_trailers" doc:"Whether Reviewed-by: trailers count as approvals."`
	IssuePattern  string   `toml:"issue_pattern" doc:"A regular expression for another tracker's issues in a title, such as 'PROJ-[0-9]+'."`
	Bots          []string `toml:"bots" doc:"Ordinary accounts to treat as bots: their titles need no issue, and their approvals do not count."`
	IgnoreChecks  []string `toml:"ignore_checks" doc:"Check runs and statuses that the ci gate leaves out; * stands for any text."`

	Checklist     string   `toml:"checklist" doc:"The manual checklist, a Markdown task list. Sign-offs are kept in release-signoffs/ beside it."`
	SignoffIgnore []string `toml:"signoff_ignore" doc:"Gitignore-style paths that may change after a sign-off."`
	Changelog     string   `toml:"changelog" doc:"The changelog's path. By default the usual names are tried."`
	Packages      []string `toml:"packages" doc:"Folders whose manifests carry the release's version; * and ** are wildcards. Each must match."`
	Independent   bool     `toml:"independent" doc:"Whether workspace members have versions of their own, and need only agree with the lock file."`
	Branches      []string `toml:"branches" doc:"Branches that may be released from besides the default one, as templates. Unless this is set, the usual names of release branches count too."`
	OnPath        []string `toml:"on_path" doc:"Programs that your CI runners have installed, which a workflow may call bare."`

	Timeout      Duration             `toml:"timeout" doc:"How long one request to GitHub may take."`
	Severity     map[string]string    `toml:"severity" enum:"error,warning,notice,off" doc:"The severity of a gate's failures, by the gate's id."`
	VersionFiles []ReleaseVersionFile `toml:"version_file" doc:"Another file that must hold the release's version."`
	Waivers      []ReleaseWaiver      `toml:"waiver" doc:"A gate that one version is excused from."`
	Commands     []ReleaseCommand     `toml:"command" is:"command" doc:"A gate of your own."`
}

// ReleaseVersionFile is a [[release.version_file]] table.
type ReleaseVersionFile struct {
	Path    string `toml:"path" doc:"The file, from the top of the repository; * and ** are wildcards."`
	Pattern string `toml:"pattern" doc:"A regular expression whose groups, joined by dots, are the version. By default, the first version after the word \"version\"."`
}

// ReleaseWaiver is a [[release.waiver]] table.
type ReleaseWaiver struct {
	Gate    string `toml:"gate" doc:"The gate's id."`
	Version string `toml:"version" doc:"The one version that is excused."`
	Reason  string `toml:"reason" doc:"Why; it is shown in the report."`
}

// ReleaseCommand is a [[release.command]] table.
type ReleaseCommand struct {
	ID      string   `toml:"id" doc:"The gate's id: lower-case letters, digits, - and _."`
	Run     string   `toml:"run" doc:"A shell command, run at the top of the checkout. The gate passes when it exits 0."`
	Timeout Duration `toml:"timeout" doc:"How long it may take; 10 minutes by default."`
}

func defaultRelease() Release {
	return Release{
		TagPrefix:     "v",
		BlockerLabels: []string{"priority:p0"},
		ScopeLabels:   []string{"release:v{major}.{minor}", "release:v{version}"},
		Milestones:    []string{"v{major}.{minor}", "v{version}", "{major}.{minor}", "{version}"},
		Approvals:     2,
		Checklist:     ".github/release-checklist.md",
		SignoffIgnore: []string{"/*.md", "/docs/", "/CHANGELOG*", "/" + TeamFile},
		Packages:      []string{"."},
		Branches:      []string{"release/v{major}.{minor}", "release/v{major}.{minor}.x"},
		Timeout:       Duration(30 * time.Second),
	}
}
