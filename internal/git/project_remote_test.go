package git

import "testing"

func TestTheProjectsRemoteIsWhatTheUserHasSaid(t *testing.T) {
	tracks := func(remote string) map[string]string { return map[string]string{"branch.main.remote": remote} }
	for _, c := range []struct {
		name, chosen string
		settings     map[string]string
		want         string
	}{
		{"a name alone says nothing", "", nil, "origin"},
		{"main's upstream", "", tracks("upstream"), "upstream"},
		{"main follows a local branch", "", tracks("."), "origin"},
		{"gh's default beats main's upstream", "", map[string]string{"remote.upstream.gh-resolved": "base", "branch.main.remote": "origin"}, "upstream"},
		{"the setting beats all", "origin", map[string]string{"remote.upstream.gh-resolved": "base"}, "origin"},
	} {
		got := projectRemote([]string{"origin", "upstream"}, c.chosen, Trunk{Name: "main", Remote: "origin"}, c.settings)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
