package rules

// commerceTokens are for payments, shops and shipping.
var commerceTokens = []tokenKind{
	{"stripe-access-token", "Stripe secret or restricted key", "sk_live_{a20-250} rk_live_{a20-250} sk_org_live_{a20-250}"},
	{"stripe-test-key", "Stripe test-mode secret key", "sk_test_{a20-250} rk_test_{a20-250}"},
	{"webhook-signing-secret", "Stripe or Svix webhook signing secret", "whsec_{b32-100}{=0-2}"},
	{"square-access-token", "Square access token", "sq0atp-{u22}"},
	{"square-oauth-secret", "Square application secret", "sq0csp-{u43} sq0csb-{u43}"},
	{"braintree-access-token", "Braintree access token", "access_token$production${l16}${h32}"},
	{"paddle-api-key", "Paddle API key", "pdl_live_apikey_{l26}_{a22}_{a3} pdl_sdbx_apikey_{l26}_{a22}_{a3}"},
	{"polar-access-token", "Polar access token", "polar_oat_{a43} polar_pat_{a43}"},
	{"flutterwave-secret-key", "Flutterwave secret key", "FLWSECK-{l32}-X FLWSECK_TEST-{l32}-X FLWSECK-{h32}-{l8-16}-X"},
	{"mercado-pago-access-token", "Mercado Pago access token", "APP_USR-{d10-18}-{d6}-{h32}-{d6-12}"},
	{"plaid-access-token", "Plaid access token", "access-production-{g36} access-development-{g36}"},
	{"xendit-secret-key", "Xendit secret key", "xnd_production_{a40-80} xnd_development_{a40-80}"},
	{"shopify-access-token", "Shopify access token", "shpat_{H32} shpca_{H32} shppa_{H32}"},
	{"shopify-shared-secret", "Shopify app secret", "shpss_{H32}"},
	{"woocommerce-secret", "WooCommerce consumer secret", "cs_{h40}"},
	{"easypost-api-token", "EasyPost API key", "EZAK{a54} EZTK{a54}"},
	{"shippo-api-token", "Shippo API token", "shippo_live_{H40} shippo_test_{H40}"},
	{"duffel-api-token", "Duffel access token", "duffel_live_{u43} duffel_test_{u43}"},
}
