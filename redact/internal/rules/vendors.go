package rules

import (
	"slices"
	"strings"
	"sync"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

// vendorKind is a credential with no prefix of its own: it is known by the name
// it is given together with its shape.
type vendorKind struct {
	id, description string
	names           ascii.List // the name holds one, once its separators are dropped; a+b means both
	shapes          ascii.List
}

var vendorKinds = [...]vendorKind{
	{"aws-secret-access-key", "AWS secret access key", "aws+secret secretaccesskey s3+secret", "{b40}"}, // first, for reportAWSSecretAfter
	{"alibaba-secret-key", "Alibaba Cloud AccessKey secret", "accesskeysecret aliyun+secret alibaba+secret alicloud+secret", "{a30}"},
	{"tencent-secret-key", "Tencent Cloud SecretKey", "tencent+secret", "{a32}"},
	{"azure-account-key", "Azure account or shared access key", "accountkey sharedaccesskey azure+key", "{b86}== {b43}="},
	{"azure-devops-pat", "Azure DevOps personal access token", "devops vsts azure+token", "{l52}"},
	{"azure-openai-key", "Azure OpenAI or AI services key", "azure+key subscriptionkey", "{h32}"},
	{"ibm-cloud-api-key", "IBM Cloud API key", "ibm watson", "{u44}"},
	{"cloudflare-api-key", "Cloudflare API token or global key, without prefix", "cloudflare cfapi", "{u40} {h37}"},
	{"hetzner-api-token", "Hetzner Cloud API token", "hetzner hcloud", "{a64}"},
	{"linode-token", "Linode access token", "linode", "{h64}"},
	{"vultr-api-key", "Vultr API key", "vultr", "{U36}"},
	{"scaleway-secret-key", "Scaleway secret key", "scaleway scwsecret", "{g36}"},
	{"heroku-api-key", "Heroku API key, without prefix", "heroku", "{g36}"},
	{"vercel-access-token", "Vercel token, without prefix", "vercel+token", "{a24}"},
	{"fastly-api-token", "Fastly API token", "fastly", "{u32}"},
	{"ngrok-authtoken", "ngrok authtoken", "ngrok", "{a26-28}_{a20-22}"},
	{"github-classic-secret", "GitHub token without prefix, or client secret", "github+token github+secret ghtoken", "{h40}"},
	{"npm-legacy-token", "npm token, without prefix", "npm+token", "{g36}"},
	{"travisci-access-token", "Travis CI token", "travis+token", "{u22}"},
	{"codecov-access-token", "Codecov upload token", "codecov", "{g36}"},
	{"coveralls-repo-token", "Coveralls repository token", "coveralls", "{a32-37}"},
	{"snyk-api-token", "Snyk API token", "snyk", "{g36}"},
	{"jenkins-api-token", "Jenkins API token", "jenkins+token", "11{h32}"},
	{"cohere-api-token", "Cohere API key", "cohere coapikey", "{a40}"},
	{"mistral-api-key", "Mistral API key", "mistral", "{a32}"},
	{"deepgram-api-key", "Deepgram API key", "deepgram", "{h40}"},
	{"deepl-api-key", "DeepL API key", "deepl", "{g36} {g36}:fx"},
	{discordBotToken, "Discord bot token", "token discord", "M{a23-27}.{u6}.{u27-40} N{a23-27}.{u6}.{u27-40} O{a23-27}.{u6}.{u27-40}"},
	{"telegram-bot-token", "Telegram bot token, by its name", "telegram bottoken", "{d8-10}:{u35}"},
	{"discord-client-secret", "Discord client secret", "discord+secret", "{u32}"},
	{"slack-signing-secret", "Slack signing or client secret", "slack+secret", "{h32}"},
	{"twitter-api-secret", "X (Twitter) API or access token secret", "twitter+secret", "{a45} {a50}"},
	{"facebook-secret", "Meta app secret", "facebook+secret fbappsecret", "{h32}"},
	{"linkedin-client-secret", "LinkedIn client secret", "linkedin+secret", "{a16}"},
	{"twitch-api-token", "Twitch client secret or token", "twitch+secret twitch+token", "{l30}"},
	{"spotify-client-secret", "Spotify client secret", "spotify+secret", "{h32}"},
	{"twilio-auth-token", "Twilio auth token or API secret", "twilio+token twilio+secret", "{a32}"},
	{"postmark-token", "Postmark server token", "postmark", "{g36}"},
	{"mailgun-signing-key", "Mailgun key, without prefix", "mailgun", "{h32}-{h8}-{h8}"},
	{"square-api-token", "Square access token, by its name", "square", "EAAA{u60}"},
	{"paypal-client-secret", "PayPal client secret", "paypal+secret", "E{u79}"},
	{"razorpay-key-secret", "Razorpay key secret", "razorpay+secret", "{a24}"},
	{"datadog-access-token", "Datadog API or application key", "datadog+key ddapikey ddappkey", "{h32} {h40}"},
	{"pagerduty-api-key", "PagerDuty API or routing key", "pagerduty", "{x20} {l32}"},
	{"opsgenie-api-key", "Opsgenie API key", "opsgenie", "{g36}"},
	{"splunk-hec-token", "Splunk HTTP Event Collector token", "splunk", "{g36}"},
	{"algolia-admin-key", "Algolia admin key", "algolia+admin algolia+secret", "{h32}"},
	{"okta-access-token", "Okta API token", "okta", "00{u40}"},
	{"auth0-client-secret", "Auth0 client secret", "auth0+secret", "{u64}"},
	{"zendesk-secret-key", "Zendesk API token", "zendesk", "{a40}"},
	{"cloudinary-api-secret", "Cloudinary API secret", "cloudinary+secret", "{u27}"},
	{"laravel-app-key", "Laravel application key", "appkey", "base64:{b43}="},
	{"wireguard-private-key", "WireGuard private or preshared key", "wireguard+private wgprivate presharedkey", "{b43}="},
}

var vendorRules = sync.OnceValue(func() []*match.Rule {
	rules := make([]*match.Rule, len(vendorKinds))
	for i, kind := range vendorKinds {
		rules[i] = sure(kind.id, kind.description)
		rules[i].Issued = true
		if kind.id == discordBotToken {
			findDiscordTokens(rules[i])
		}
	}
	return rules
})

// vendorRule returns the rule for a value under a name, or nil.
func vendorRule(name, value []byte) *match.Rule {
	const shortestKey = 16
	if len(value) < shortestKey || !ascii.Visible.Covers(value) || !literal.IsRandom(value) {
		return nil
	}
	isSeparator := func(b byte) bool { return !ascii.Alnum.Has(b) }
	bareName := ascii.Lowered(slices.DeleteFunc(slices.Clone(name), isSeparator))
	for i, kind := range vendorKinds {
		if !kind.names.Any(holdsBoth, bareName) || !kind.hasShapeOf(value) {
			continue
		}
		if literal.IsExample(value) || literal.IsCounting(value) {
			return lookalike
		}
		return vendorRules()[i]
	}
	return nil
}

// holdsBoth reports whether a name holds the words of "a+b", or of "a".
func holdsBoth(name, parts string) bool {
	first, second, _ := strings.Cut(parts, "+")
	return strings.Contains(name, first) && strings.Contains(name, second)
}

func (k vendorKind) hasShapeOf(value []byte) bool {
	for text := range strings.FieldsSeq(string(k.shapes)) {
		if shape(text).fits(value) {
			return true
		}
	}
	return false
}

// reportAWSSecretAfter finds the secret that follows its key ID with no name,
// as in the file that the console hands out and in a constructor's arguments.
func reportAWSSecretAfter(t *match.Text, id int) {
	const secretLength = 40
	start := (^ascii.Base64Std).Skip(t.Data, id, assignment.Padding)
	secret := span(start, ascii.Base64Std.Skip(t.Data, start, secretLength+1))
	text := t.Bytes(secret)
	if len(text) == secretLength && ascii.HasBothCases(text) && literal.IsRandom(text) && !literal.IsExample(text) {
		report(t, vendorRules()[0], secret)
	}
}
