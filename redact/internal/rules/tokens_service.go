package rules

// serviceTokens are for the other services that teams work with.
var serviceTokens = []tokenKind{
	{"notion-api-token", "Notion integration token", "ntn_{d11}{a35} secret_{a43}"},
	{"linear-api-key", "Linear API key or OAuth token", "lin_api_{a40} lin_oauth_{a40-64}"},
	{"figma-token", "Figma access token", "figd_{u40}"},
	{"trello-token", "Trello token", "ATTA{h64}{H8}"},
	{"hubspot-access-token", "HubSpot private app token", "pat-na{d1}-{g36} pat-eu{d1}-{g36}"},
	{"salesforce-refresh-token", "Salesforce refresh token", "5Aep861{t70-110}"},
	{"dropbox-access-token", "Dropbox access token", "sl.{u130+} sl.u.{u130+}"},
	{"contentful-management-token", "Contentful personal access token", "CFPAT-{u43}"},
	{"typeform-api-token", "Typeform personal access token", "tfp_{w55-64}"},
	{"readme-api-token", "ReadMe API key", "rdme_{l70}"},
	{"frameio-api-token", "Frame.io developer token", "fio-u-{u64}"},
	{"adobe-client-secret", "Adobe client secret", "p8e-{u32}"},
	{"mapbox-secret-token", "Mapbox secret token", "sk.eyJ{u40+}.{u22}"},
	{"maxmind-license-key", "MaxMind licence key", "{a6}_{a29}_mmk"},
	{"launchdarkly-access-token", "LaunchDarkly SDK key", "sdk-{h8}-{h4}-4{h3}-{h4}-{h12}"},
	{"apify-api-token", "Apify API token", "apify_api_{a36}"},
	{"adafruit-io-key", "Adafruit IO key", "aio_{a28}"},
	{"riot-api-key", "Riot Games API key", "RGAPI-{g36}"},
	{"wakatime-api-key", "WakaTime API key", "waka_{g36}"},
	{"intra42-client-secret", "42 intranet client secret", "s-s4t2ud-{h64} s-s4t2af-{h64}"},
	{"ory-token", "Ory API key or token", "ory_pat_{a32} ory_wak_{a32} ory_st_{a32} ory_at_{u43}.{u43} ory_rt_{u43}.{u43}"},
	{"trigger-dev-secret-key", "Trigger.dev secret key", "tr_prod_{a20} tr_pat_{l40}"},
}
