package rules

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryProviderHasAPlaceToRevokeAt(t *testing.T) {
	selfMade := []string{"age-secret-key", "laravel-app-key", "nats-seed", "wireguard-private-key"}
	rules := slices.Clone(vendorRules())
	for i := range tokenRules() {
		rules = append(rules, &tokenRules()[i].Rule)
	}
	for _, rule := range rules {
		if (RevokePlace(rule) == "") != slices.Contains(selfMade, rule.ID) {
			t.Errorf("%s is revoked at %q", rule.ID, RevokePlace(rule))
		}
	}
}

func TestEveryPlaceToRevokeAtIsInOrderAndInUse(t *testing.T) {
	for i, row := range revokePlaces {
		if i > 0 && revokePlaces[i-1].idPrefix >= row.idPrefix {
			t.Errorf("%s is out of order", row.idPrefix)
		}
		used := false
		for _, rule := range Builtin() {
			used = used || strings.HasPrefix(rule.ID, row.idPrefix) && RevokePlace(rule) == row.place
		}
		if !used {
			t.Errorf("no rule is revoked at the place for %s", row.idPrefix)
		}
	}
}

func TestTheLongestPrefixOfWholeWordsGivesThePlace(t *testing.T) {
	for id, want := range map[string]string{
		"github-pat":              "https://github.com/settings/tokens",
		"github-fine-grained-pat": "https://github.com/settings/personal-access-tokens",
		"githubby-token":          "",
	} {
		if got := revokePlace(id); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
}
