package gitleaks

import (
	"slices"
	"strings"

	"devtool/redact/internal/rules"
)

// renamed leads from the id of one of gitleaks' default rules to the built-in
// rules that do its work. Most have the same id in both, and are not here.
var renamed = [...]struct{ theirs, ours string }{
	{"private-key", "private-key putty-private-key test-key"},
	{"jwt-base64", "jwt"},
	{"curl-auth-header", "basic-auth bearer-token"},
	{"curl-auth-user", "generic-password"},
	{"hashicorp-tf-password", "generic-password"},
	{"nuget-config-password", "generic-password"},
	{"adafruit-api-key", "adafruit-io-key"},
	{"airtable-personnal-access-token", "airtable-personal-access-token"},
	{"algolia-api-key", "algolia-admin-key"},
	{"aws-access-token", "aws-access-key-id"},
	{"aws-amazon-bedrock-api-key-long-lived", "aws-bedrock-api-key"},
	{"aws-amazon-bedrock-api-key-short-lived", "aws-bedrock-api-key"},
	{"cloudflare-global-api-key", "cloudflare-api-key"},
	{"discord-api-token", "discord-bot-token"},
	{"dropbox-short-lived-api-token", "dropbox-access-token"},
	{"easypost-test-api-token", "easypost-api-token"},
	{"facebook-page-access-token", "facebook-access-token"},
	{"gitlab-pat-routable", "gitlab-pat"},
	{"gitlab-runner-authentication-token-routable", "gitlab-runner-authentication-token"},
	{"hashicorp-tf-api-token", "terraform-cloud-token"},
	{"heroku-api-key-v2", "heroku-token"},
	{"jfrog-api-key", "artifactory-api-key"},
	{"jfrog-identity-token", "artifactory-reference-token"},
	{"plaid-api-token", "plaid-access-token"},
	{"planetscale-oauth-token", "planetscale-api-token"},
	{"shopify-custom-access-token", "shopify-access-token"},
	{"shopify-private-app-access-token", "shopify-access-token"},
	{"slack-config-access-token", "slack-config-token"},
	{"slack-config-refresh-token", "slack-config-token"},
	{"slack-legacy-bot-token", "slack-bot-token"},
	{"stripe-access-token", "stripe-access-token stripe-test-key"},
	{"twitter-access-secret", "twitter-api-secret"},
}

// counterparts lists the built-in rules that an id of gitleaks' stands for.
func counterparts(id string) (ids []string) {
	if i := slices.IndexFunc(renamed[:], func(r struct{ theirs, ours string }) bool { return r.theirs == id }); i >= 0 {
		return strings.Fields(renamed[i].ours)
	}
	for _, rule := range rules.Builtin() {
		if rule.ID != "" && (rule.ID == id || id == "generic-api-key" && rule.Action.IsGuess()) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}
