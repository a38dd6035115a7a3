package rules

// chatTokens are for chat, social networks, telephony and mail.
var chatTokens = []tokenKind{
	{"slack-bot-token", "Slack bot token", "xoxb-{d8-14}-{d8-14}-{a20-40} xoxb-{d8-14}-{a18-40}"},
	{"slack-user-token", "Slack user or session token", "xoxp-{d8-14}-{u24-80} xoxc-{d8-14}-{u40-120} xoxs-{d8-14}-{u24-120}"},
	{"slack-session-cookie", "Slack session cookie", "xoxd-{x60+}{=0-2}"},
	{"slack-workflow-token", "Slack workflow token", "xwfp-{d8-14}-{u24-120}"},
	{"slack-app-token", "Slack app-level token", "xapp-{d1}-{U9-13}-{d10-14}-{a32-64}"},
	{"slack-config-token", "Slack configuration or refresh token", "xoxe.xoxp-{d1}-{a100+} xoxe.xoxb-{d1}-{a100+} xoxe-{d1}-{a100+}"},
	{"slack-legacy-workspace-token", "Slack workspace token", "xoxa-{d1-14}-{u24-120} xoxr-{d1-14}-{u24-120}"},
	{
		"slack-webhook-url", "Slack webhook",
		"hooks.slack.com/services/|T{U8-12}/B{U8-12}/{a24} hooks.slack.com/workflows/|T{U8-12}/A{U8-12}/{d15-20}/{a24} " +
			"hooks.slack.com/triggers/|{U9-13}/{d10-15}/{h32}",
	},
	{"discord-webhook-url", "Discord webhook", "discord.com/api/webhooks/|{d17-20}/{u60-80} discordapp.com/api/webhooks/|{d17-20}/{u60-80}"},
	{
		"microsoft-teams-webhook", "Microsoft Teams webhook",
		"webhook.office.com/webhookb2/|{g36}@{g36}/IncomingWebhook/{h32}/{g36} " +
			"outlook.office.com/webhook/|{g36}@{g36}/IncomingWebhook/{h32}/{g36} " +
			"outlook.office365.com/webhook/|{g36}@{g36}/IncomingWebhook/{h32}/{g36}",
	},
	{"microsoft-workflow-url", "Signature of a Teams workflow, Power Automate or Logic Apps trigger", "sv=1.0&sig=|{u43}"},
	{"feishu-webhook-url", "Feishu or Lark bot webhook", "open-apis/bot/v2/hook/|{g36}"},
	{"dingtalk-webhook-url", "DingTalk robot webhook", "dingtalk.com/robot/send?access_token=|{h64}"},
	{"wecom-webhook-url", "WeCom robot webhook", "cgi-bin/webhook/send?key=|{g36}"},
	{"zapier-webhook-url", "Zapier webhook", "hooks.zapier.com/hooks/catch/|{d5-10}/{l6-8}"},
	{"telegram-bot-api-token", "Telegram bot token", "{d8-10}:AA{u33} api.telegram.org/bot|{d8-10}:{u35}"},
	{"matrix-access-token", "Matrix access token", "syt_{a2-340}_{a20}_{a6}"},
	{"facebook-access-token", "Meta access token", "EAA{a90+}"},
	{"instagram-access-token", "Instagram access token", "IGQVJ{u100+} IGQWR{u100+} IGAA{a100+}"},
	{"pinterest-access-token", "Pinterest access token", "pina_{U60-200}"},
	{"onesignal-api-key", "OneSignal API key", "os_v2_app_{l90-110} os_v2_org_{l90-110}"},
	{"sendgrid-api-token", "SendGrid API key", "SG.{u22}.{u43}"},
	{"mailgun-private-api-token", "Mailgun API key", "key-{l32}"},
	{"mailchimp-api-key", "Mailchimp API key", "{h32}-us{d1-2}"},
	{"sendinblue-api-token", "Brevo API or SMTP key", "xkeysib-{h64}-{a16} xsmtpsib-{h64}-{a16}"},
	{"resend-api-key", "Resend API key", "re_{a8}_{a24}"},
	{"mailersend-api-token", "MailerSend API token", "mlsn.{h64}"},
	{"nylas-api-key", "Nylas API key", "nyk_v0_{a64}"},
}
