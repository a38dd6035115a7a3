package version

import (
	"slices"
	"testing"
)

func parse(t *testing.T, text string) Version {
	t.Helper()
	v, ok := Parse(text)
	if !ok {
		t.Fatalf("%q is no version", text)
	}
	return v
}

func TestOrder(t *testing.T) {
	rising := []string{"0.9.0", "0.10.0", "1.0.dev3", "1.0.0a1", "1.0.0-beta", "1.0.0-rc9", "1.0rc10.dev1", "1.0.0-rc10",
		"v1.0", "1.0.post1.dev1", "1.0.post1", "1.0.0.1", "1.0.1.beta2", "1.0.1.Final", "2026.01.5", "1!0.1"}
	for i := 1; i < len(rising); i++ {
		if parse(t, rising[i-1]).Compare(parse(t, rising[i])) >= 0 {
			t.Errorf("%s is not below %s", rising[i-1], rising[i])
		}
	}
}

func TestSpellingsOfOneVersion(t *testing.T) {
	v := parse(t, "v1.2.0-rc.1")
	if !v.Is("1.2.0.0.rc1") || !v.Is("1.2.0-RC1+build.5") || v.Is("1.2.0") || (Version{}).Is("") {
		t.Error("a spelling is misjudged")
	}
}

func TestWhatIsNoVersion(t *testing.T) {
	for _, text := range []string{"", "v1", "1.2.x", "main", "1.2.3.4.5", "1.2.3-", "1.2.3/../x"} {
		if _, ok := Parse(text); ok {
			t.Errorf("%q is taken for one", text)
		}
	}
}

func TestAPrereleaseSharesTheLabelsOfItsFinalVersion(t *testing.T) {
	got := parse(t, "1.2.0-rc.1").Expand([]string{"v{major}.{minor}", "v{version}"})
	if !slices.Equal(got, []string{"v1.2", "v1.2.0", "v1.2.0-rc.1"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("v1.02.3-rc.01+x")
	f.Fuzz(func(t *testing.T, text string) {
		if v, ok := Parse(text); ok && (!v.Is(v.String()) || v.Line() == "") {
			t.Fatalf("%q became %+v", text, v)
		}
	})
}
