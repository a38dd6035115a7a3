package guess

import (
	"testing"

	"devtool/redact/internal/match"
)

var examplesByPlace = map[string][]example{
	"assignment": {
		{".env", "DB_HOST=db\nDB_PASSWORD=«‹PW›»\nSECRET_KEY=«‹SIGNS›»\n"},
		{"wpa.conf", `psk="«‹HUMAN›»"`},
		{"redis.conf", "requirepass «‹PHRASE›»"},
		{"up.sh", `run "${DB_PASSWORD:-«‹PW›»}"`},
		{"vars.tf", "variable \"admin_password\" {\n  type = string\n  description = \"a\"\n  default = \"«‹PW›»\"\n}"},
		{"vars.tf", `variable "api_token" { type = string, default = "«‹KEY›»" }`},
		{"stack.yaml", "Parameters:\n  DBPassword:\n    Type: String\n    Default: «‹HUMAN›»\n"},
		{"arm.json", "\"adminPassword\": {\n  \"type\": \"securestring\",\n  \"defaultValue\": \"«‹HUMAN›»\"\n}"},
		{".mcp.json", `"args": ["-y", "docs", "--api-key", "«‹UUID›»"]`},
		{".mcp.json", "\"args\": [\n  \"--token\",\n  \"«‹KEY›»\",\n  \"--verbose\"\n]"},
		{"pod.yaml", "args:\n  - --password\n  - «‹PW›»\n"},
		{"setup.ps1", `dotnet user-secrets set "Mail:Password" "«‹HUMAN›»"`},
		{"NOTES.md", "| Setting | Value |\n|---|---|\n| API_TOKEN | «‹KEY›» |\n"},
		{"log.json", `{"out": "api_key = «‹KEY›» was read"}`},
	},
	"login call": {
		{"mail.py", `server.login("ops@corp.io", "«‹HUMAN›»")`},
		{"db.php", "new PDO(\n  $dsn,\n  'app',\n  '«‹PW›»'\n);"},
	},
	"call that takes a key": {
		{"auth.js", `jwt.sign({ id: 1 }, '«‹KEY›»')`},
		{"crypt.py", `Fernet(b"«‹KEY›»")`},
		{"sms.py", `Client("‹HEX›", "«‹KEY›»")`},
	},
	"Android build field": {
		{"build.gradle.kts", `buildConfigField("String", "API_KEY", "\"«‹KEY›»\"")`},
		{"build.gradle", `buildConfigField "String", "MAPS_KEY", '"«‹HEX›»"'`},
	},
	"command line": {
		{"backup.sh", "mysqldump -u app \\\n  -p«‹PW›» shop"},
		{"push.sh", `echo "«‹PW›»" | docker login -u ci --password-stdin`},
		{"Dockerfile", `RUN echo 'deploy:«‹HUMAN›»' | chpasswd`},
		{"mq.sh", "rabbitmqctl add_user app «‹PW›»"},
		{"export.sh", "sqlplus app/«‹PW›»@db"},
		{"publish.sh", "dotnet nuget push a.nupkg -k «‹KEY›»"},
	},
	"SQL statement": {{"users.sql", "CREATE USER a IDENTIFIED WITH caching BY '«‹PW›»';"}},
	"cookie header": {
		{"access.log", "> Cookie: theme=dark; csrftoken=‹KEY›; _shop_session=«‹KEY›»; lang=en"},
		{"fetch.py", `headers = {"Cookie": "sid=«‹HEX›»"}`},
	},
	"Kubernetes Secret": {
		{"s.yaml", "apiVersion: v1\ndata:\n  billing: «‹BASE64›»\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  build: ‹KEY›\n"},
		{"s.yaml", "items:\n- data:\n    a: ‹KEY›\n  kind: ConfigMap\n- data:\n    b: «‹BASE64›»\n  kind: Secret\n"},
		{"s.yaml", "kind: Secret\nstringData:\n  # for mail\n  smtp: \"«‹HUMAN›»\"\nmetadata:\n  uid: ‹UUID›\n"},
		{"s.json", "{\n  \"kind\": \"Secret\",\n  \"data\": {\n    \"billing\": \"«‹BASE64›»\"\n  }\n}"},
		{"s.json", `{"apiVersion":"v1","data":{"a":"«‹BASE64›»"},"kind":"Secret"}`},
	},
	"sentence": {
		{"NOTES.md", "The password for staging is now `«‹HUMAN›»`."},
		{"log.jsonl", `{"text":"I reset the admin password to «‹PW›», and it works."}`},
		{"NOTES.md", "Log in with admin / «‹HUMAN›» on staging."},
		{"", "Use this API key for the import: «‹KEY›»"},
	},
	"comment": {{"main.go", "// The password for staging is «‹HUMAN›»"}},
	"table column": {
		{"export.csv", "name,url,password\n\"a, b\",https://a.io,«‹PW›»\nc,,\"«‹HUMAN›»\"\n"},
		{"HOSTS.md", "| Host | Password |\n|---|---|\n| db | `«‹HUMAN›»` |\n\n| Id | Build |\n|---|---|\n| 1 | ‹PW› |\n"},
	},
	"credential file": {
		{".pgpass", "# staging\ndb:5432:*:app:«‹PW›»\n"},
		{"_netrc", "machine a.io\n  login ci password\t«‹PHRASE›»\n"},
		{"config/master.key", "«‹HEX›»"},
		{"secrets/db.txt", "\uFEFF«‹HUMAN›»\n"},
		{".vault_pass", "«‹PHRASE›»\n"},
		{"ppp/chap-secrets", "ann  l2tpd  \"«‹PW›»\"  *\n"},
		{".gem/credentials", "---\n:gems: «‹KEY›»\n"},
		{"cookies.txt", "#HttpOnly_a.io\tFALSE\t/\tTRUE\t0\tsid\t«‹KEY›»\n"},
	},
}

func TestEachPlaceStopsItsExamples(t *testing.T) {
	for _, p := range places() {
		if len(examplesByPlace[p.name]) == 0 {
			t.Errorf("the place %q has no example", p.name)
		}
		for _, e := range examplesByPlace[p.name] {
			e.check(t, func(m match.Match) string {
				if m.Rule.Action != match.Likely || m.Why.Place != p.name {
					return m.Rule.Action.String() + ", by " + m.Why.Place + ": " + m.Why.Reason
				}
				return ""
			})
		}
	}
}

func TestWhatOnlyLooksLikeAPlaceIsLeftAlone(t *testing.T) {
	for _, e := range []example{
		{"sealed.yaml", "kind: SealedSecret\nspec:\n  encryptedData:\n    password: AgB‹KEY›‹KEY›\n"},
		{"sops.yaml", "password: ENC[AES256_GCM,data:‹KEY›,type:str]"},
		{".env", `API_KEY="encrypted:‹KEY›"`},
		{"app.yml", "password: '{cipher}‹HEX›'"},
		{"s.yaml", "kind: Secret\ndata:\n  ca: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURvRENDQW9pZ0F3SUJBZ0lVCg==\n"},
		{"s.yaml", "kind: SecretStore\ndata:\n  a: ‹KEY›\n"},
		{".htpasswd", "admin:$2b$12$‹KEY›"},
		{"run.sh", "docker run --name my-mongo -p 27017:27017 mongo"},
		{"cli.py", `parser.add_argument("--token", "-t", help="the token")`},
		{"README.md", "Log in to Context7 first. The password is hashed with Argon2id."},
		{"README.md", "The token was added in commit ‹HEX›."},
		{"keys.csv", "id,key\n1,‹HEX›\n"},
		{"vars.tf", "variable \"password\" {\n  type = string\n}\nvariable \"zone\" {\n  default = \"‹PW›\"\n}"},
		{"yarn.lock", `token: "‹KEY›"`},
	} {
		e.check(t, func(match.Match) string { return "" })
	}
}
