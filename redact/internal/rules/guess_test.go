package rules

import (
	"encoding/base64"
	"testing"
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestCredentialsKnownByTheirPlace(t *testing.T) {
	part := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) + "." }
	header, login := part(`{"alg":"HS256","typ":"JWT"}`), encoded(newMaker().fill("deploy:{a14}"))
	checkExamples(t, Builtin(), []example{
		{"jwt", "a.sh", "Authorization: Bearer «" + header + part(`{"sub":"7"}`) + "{u43}»"},
		{"token-lookalike", "a.js", "'«" + header + part(`{"role":"anon"}`) + "{u43}»'"},
		{"", "a.txt", part(`{"alg":"none"}`) + part(`{"sub":"7"}`)},
		{"", "a.txt", part(`{"version":3}`) + part(`{"sub":"7"}`) + "{u43}"},
		{"url-password", ".env", "DATABASE_URL=postgres://app:«{a12}7»@db.example.com:5432/app"},
		{"url-password", ".env", "DATABASE_URL=postgres://app:«k{a9}/7Q{a12}+x=»@db.corp.io:5432/app"},
		{"", "a.yml", "a: http://host:8080/{a20}@v2 docker://alpine:edge/tools-image@sha256 file://c:/Users/Someone/logo@2x.png"},
		{"url-password", "a.py", `"redis://:«x7@{a9}#1»@cache:6379/0"`},
		{"url-password", "a.yml", "url: amqps://app:«marzipan»@mq.eu.corp.io/"},            // devtool:allow
		{"generic-password", "a.go", "// as in http://username:«p@ssword»@corp.io"},        // devtool:allow
		{"generic-password", "a.yml", "url: postgres://postgres:«postgres»@localhost/app"}, // devtool:allow
		{"", "a.yml", "url: postgres://app:${PASSWORD}@db/app https://u:<password>@h.io http://user:pass@host"},
		{"", "a.go", `"https://%s:%s@%s" "http://localhost:8080/a@b" "https://a.io:443?to=me@a.io" "ssh://git@a.io:22"`},
		{"connection-string-password", "a.json", `"Server=db;User Id=sa;Password=«{a8}#(7&»;Encrypt=true"`},
		{"connection-string-password", "A.java", `"jdbc:mysql://db/app?user=app&password=«{a12}7»&ssl=true"`},
		{"connection-string-password", "a.go", `sql.Open("mysql", "app:«{a12}7»@tcp(db:3306)/app")`},
		{"connection-string-password", "a.json", `"Host=db;Password=«{a8}7&a=(.»"`},
		{"generic-password", "script", "connect(host=host, password=«db_secret1»)"},
		{"", "a.cs", `$"Server={host};Password={password};"`},
		{"azure-sas-token", "a.sh", "https://a.blob.core.windows.net/b?sv=2022-11-02&sp=r&sig=«{a20}%2B{a22}%3D»&spr=https"},
		{"", "a.md", "https://username:password@a.io/?sig={a43}%3D"},
		{"basic-auth", "a.http", "Authorization: Basic «" + login + "»"},
		{"generic-password", "a.http", "Authorization: Basic «" + encoded("user:password") + "»"},
		{"", "a.md", "Basic authentication and Basic Configuration"},
		{"registry-auth", "config.json", `{"auths": {"r.io": {"auth": "«` + login + `»"}}}`},
		{"bearer-token", "a.js", `{Authorization: "Bearer «{h40}»"}`},
		{"bearer-token", "a.sh", `-H 'Authorization: Token «{h40}»'`},
		{"", "a.md", "Bearer YOUR_ACCESS_TOKEN, Bearer ${token}, Bearer authentication, Bearer {a30}..."},
	})
}

func TestGuessesReportTheValueAlone(t *testing.T) {
	const password, secret, token, key = "generic-password", "generic-secret", "generic-token", "generic-key"
	checkExamples(t, Builtin(), []example{
		{password, "a.py", `password = "«hunter2!»"`},
		{password, "a.go", `dbPass := []byte("«marzipan»")`},
		{password, "a.go", `const password string = "«marzipan»"`},
		{password, "a.kt", `val password: String = "«marzipan»"`},
		{password, "a.php", `['db_password' => '«marzipan»']`},
		{password, "a.py", `config["PASSWORD"] = '«marzipan»'`},
		{password, "a.py", `os.getenv("DB_PASSWORD", "«marzipan»")`},
		{password, "a.py", `os.environ.get("PASSWORD") or "«marzipan»"`},
		{password, "a.js", `process.env.DB_PASSWORD || "«marzipan»"`},
		{password, "A.java", `source.setPassword("«marzipan»");`},
		{password, "A.java", `getConnection(url, "app", "«marzipan7»")`},
		{password, "a.js", `"{\"password\":\"«marzipan»\"}"`},
		{password, "a.yml", "db:\n  password: «marzipan» # local\n"},
		{password, "a.ini", "passwd = «marzipan»\r\n"},
		{password, "a.xml", `<password>«marzipan»</password><add key="Password" value="«marzipan»"/>`},
		{password, "a.xml", `<property name="password">«marzipan»</property>`},
		{password, "a.plist", "<key>Password</key>\n\t<string>«marzipan»</string>"},
		{password, "pod.yml", "- name: DB_PASSWORD\n  value: «marzipan»\n- name: PASSWORD\n  valueFrom: something\n"},
		{password, "a.json", `{"name": "DB_PASSWORD", "value": "«marzipan»"}`},
		{password, "Dockerfile", "ENV DB_PASSWORD=«marzipan»"},
		{password, "a.sh", "tool --password «marzipan» -v; mysql -u app -p«marzipan»"},
		{password, "a.sh", "curl -u app:«marzipan» host"},
		{password, "a.sql", "CREATE USER a IDENTIFIED BY '«marzipan»'; ALTER ROLE a PASSWORD '«marzipan»';"},
		{password, ".netrc", "machine a.io login me password «marzipan»"},
		{secret, "a.json", `{"client_secret": "«{a32}»"}`},
		{secret, "settings.py", `SECRET_KEY = '«{a20}(!{a20}»'`},
		{token, "a.rb", `get "/a?access_token=«{h32}»&b=1"`},
		{token, "a.js", `{"ApiToken": "{\"user\": \"a\", \"sig\": \"«{h32}»\"}"}`},
		{key, "a.go", `key := []byte("«{a9}!7%{a9}*-{a9}»")`},
		{key, "a.ts", "const apiKey =\n  '«{a32}»';"},
		{key, "a.c", `#define API_KEY "«{a32}»"`},
		{key, ".env", "WEATHER_KEY=«{h32}»"},
	})
}

func TestWhatOnlySoundsLikeASecretIsLeftAlone(t *testing.T) {
	var examples []example
	for path, texts := range map[string][]string{
		"a.go": {
			`password := os.Getenv("DB_PASSWORD")`, `cfg.PrivateKey = testRSA2048PrivateKey`, `password: userPassword,`,
			`const passwordField = "password"`, `const EnvPassword = "APP_DB_PASS"`, `prompt("password: " + name + "x")`,
			`"password=" + p + "&user="`, `token = "identifier"`, `publicKey = "{b43}="`, `passwordHash = "{h64}"`,
			`[]string{"password", "username"}`, `readPassword("Passphrase")`, `bypass = "sometimes"`, `nextPageToken = "{a32}"`,
		},
		"a.py":  {`password = get_password()`, `f(password=secret_value)`, `password = "<your password>"`, `password = "changeme"`, `password = password.encode("latin1")`},
		"a.js":  {"password = `${prefix}-a`", `type = shown ? "password" : "something"`, `apiKey: "YOUR_API_KEY"`, `token: "xxxxxxxxxxxxxxxx"`},
		"a.yml": {"password: ${DB_PASSWORD}", "password: '{{ vault_pw }}'", "password: $DB_PW", "password: required", "secretName: tls-{h12}", "password: /run/secrets/db", "password:\n  other: marzipan", "password: $2b$12${a53}"},
		"a.json": {
			`{"key": "ctrl+shift+down"}`, `{"password": "Enter your password"}`, `{"integrity": "sha512-{b86}=="}`, `{"key": "{h8}-{h4}-{h4}-{h4}-{h12}"}`,
		},
		"a.md":              {"The password: anything you like.", "Pass `--verbose` to see", "use the --password option", "![](https://a.io/badge.svg?token={U10})"},
		"a.log":             {"--- PASS: TestSomething2 (0.00s)"},
		"locales/de.yml":    {"password: Kennwort"},
		"i18n/fr/main.json": {`"password": "Motdepasse"`}, // devtool:allow
		"yarn.lock":         {`token: "{h40}"`},
		"go.sum":            {"a.io/token v1.0.0 h1:{b43}="},
	} {
		for _, text := range texts {
			examples = append(examples, example{"", path, text})
		}
	}
	checkExamples(t, Builtin(), examples)
}
