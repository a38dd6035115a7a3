package rules

import (
	"strings"
	"testing"

	"devtool/redact/internal/match"
)

// byPath makes examples of one rule, in which «@» stands for a password.
func byPath(rule string, texts map[string][]string) (examples []example) {
	for path, all := range texts {
		for _, text := range all {
			examples = append(examples, example{rule, path, strings.ReplaceAll(text, "«@»", "«tr0mb0ne7»")})
		}
	}
	return examples
}

func TestPasswordsInEachFormOfAssignment(t *testing.T) {
	checkExamples(t, Builtin(), byPath("generic-password", map[string][]string{
		"a.c":   {`char password[] = "«@»";`, `char password[MAX_LEN] = "«@»";`, `std::string password{"«@»"};`},
		"a.cs":  {`string Password { get; set; } = "«@»";`, `new NetworkCredential("bob", "«@»", "corp")`},
		"a.ts":  {`password?: Readonly<string> = '«@»'`, `new Sequelize('db', 'bob', '«@»', {`},
		"a.kt":  {`getenv("DB_PASSWORD") ?: "«@»"`},
		"a.rs":  {`let password = String::from("«@»");`, `const PASSWORD: &[u8] = b"«@»";`},
		"a.go":  {`flag.String("password", "«@»", "help")`, `var password []byte = []byte("«@»")`, `url.UserPassword("bob", "«@»")`},
		"a.py":  {`password: Optional[str] = "«@»"`, `add_argument("--password", default="«@»")`, `get(u, auth=("bob", "«@»"))`, `db_pw = """«@»"""`},
		"a.rb":  {`let(:password) { "«@»" }`, `ENV.fetch('PASSWORD') { '«@»' }`, `set :password, '«@»'`},
		"a.php": {`mysqli_connect("localhost", "root", "«@»", "db");`, `new PDO($dsn, 'root', '«@»');`},
		"a.erl": {`{password, "«@»"}`},
		"a.tf":  {"variable \"db_password\" {\n  default = \"«@»\"\n}"},
		"a.sql": {`create user a with encrypted password '«@»';`},
		"a.sh":  {`ldapsearch -x -w «@»`, `helm install --set db.password=«@»,db.name=app`},
		"a.md":  {"**Password:** «@»", "**Password**: `«@»`"},
		"a.yml": {"password: &pw «@»", "password: !!str «@»", "password: >-\n  «@»\nport: 1"},
		"a.xml": {
			`<password><![CDATA[«@»]]></password>`, `<name>db.password</name><value>«@»</value>`, `<property name="password"><value>«@»</value>`,
		},
		"A.java":     {`props.put(PASSWORD, "«@»");`, `.withUser("bob").password("«marzipan»")`, `new PasswordAuthentication("bob", "«@»".toCharArray())`},
		"slapd.conf": {"rootpw «@»"},
	}))
}

func TestWeakPasswordsCountWhereTheyAreInUse(t *testing.T) {
	checkExamples(t, Builtin(), byPath("generic-password", map[string][]string{
		"compose.yml": {"POSTGRES_PASSWORD: «postgres»", "- WORDPRESS_DB_PASSWORD=«wordpress»", "DB_PASSWORD: «password»", "password: «guest»"},
		"a.py":        {`connect(user="root", password="«root»")`, `passphrase = "«amber walrus kettle»"`, `"amqp://guest:«guest»@mq/"`}, // devtool:allow
	}))
	checkExamples(t, Builtin(), byPath("", map[string][]string{
		"a.py":      {`USERNAME = "username"; PASSWORD = "password"`, `password = "root"`, `password = "is too short"`, `secret = "testsecret"`},
		"a.php":     {`'password' => 'required|min:8'`, `$errors->has('password') ?: 'has-error'`},
		"a.yml":     {"password: password", "image-pull-secret: registrylogin", "secret: frontend-settings"},
		"a.md":      {"password: admin", "scheme://user:password@host", "amqp://guest:guest@localhost"}, // devtool:allow
		"a_test.go": {`"https://bob:password123@a.io"`},
	}))
}

func TestKeysAndTokensInEachForm(t *testing.T) {
	numbers := "0x9f, 0x3c, 0x7a, 0x1b, 0xe0, 0x4d, 0x58, 0xc2,\n 0xa6, 0xe1, 0xf0, 0x7b, 0x3d, 0x9c, 0x4e, 0x85"
	escaped := strings.NewReplacer("0x", `\x`, ",", "", " ", "", "\n", "").Replace(numbers)
	checkExamples(t, Builtin(), byPath("generic-key", map[string][]string{
		"a.cs":  {"byte[] key = new byte[] { «" + numbers + "» };"},
		"a.py":  {"SECRET_KEY = b'«" + escaped + "»'", "api_key = (\n  '«{h32}»'\n)", `psk = "«{h32}»"`, `signKey = "«{h8}-{h4}-{h4}-{h4}-{h12}»"`},
		"a.yml": {"api_key:\n  «{h32}»\nport: 1", "Cookie: PHPSESSID=«{h32}»; a=b", "auth: «{h8}-{h4}-{h4}-{h4}-{h12}»"},
		"a.xml": {"<meta-data android:name=\"a.API_KEY\"\n  android:value=\"«{h32}»\"/>"},
		"a.md":  {"Your API key is `«{h32}»`."},
	}))
	checkExamples(t, Builtin(), byPath("generic-token", map[string][]string{
		"a.sh":   {"git config forge.token «{h32}»"},
		"a.yml":  {"tokens:\n  - «{h32}»\n"},
		"a.go":   {`Tokens: []string{"«{h32}»"}`},
		"a.json": {`"access_token": "«{h16}\/{h16}»"`},
	}))
	checkExamples(t, Builtin(), byPath("generic-secret", map[string][]string{
		"a.js": {`jwt.sign(claims, '«{h32}»')`, `createHmac('sha256', '«{h32}»')`, `cookieSecret: '«keyboard-kitten»'`},
		"a.rb": {`config.pepper = '«{h64}»'`},
	}))
	checkExamples(t, Builtin(), byPath("", map[string][]string{
		"a.go": {
			"key = []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}", "publicKey = []byte{" + numbers + "}", `encrypt(secret, "{h32}")`,
			`token = "abcdefghijklmnopqrstuvwxyz"`, `token = "abcd1234ef"`, `hashed_token = "{h64}"`, `connect("host", "db")`,
		},
		"a_test.go": {"key = []byte{" + numbers + "}"},
		"a.js":      {`jwt.sign(claims, secret, 'HS256')`, `id = "{h8}-{h4}-{h4}-{h4}-{h12}"`, `clientId: "{h8}-{h4}-{h4}-{h4}-{h12}"`},
		"a.sql":     {"DROP FOREIGN KEY FK{h24};", "ADD KEY FK{h24}"},
		"a.yml":     {"secrets:\n  - database_password_file\n", "key: |\n  {b64}\n  {b64}\n", "ciphers: HIGH:!PSK:!aECDH:!EDH-DSS:!KRB5:!RC4:!MD5"},
		"a.md":      {"![](https://a.io/b.svg?style=svg&circle-token={h40})", "gpg --edit-key {H16}"},
	}))
}

func TestRepetitionHidesNoSecret(t *testing.T) {
	scanner, filler := match.NewSet(Builtin()).NewScanner(), strings.Repeat("key=", 100)
	line, _ := marked("pwd=«kx7vq2»\n") // devtool:allow
	if got := found(scanner, "a.ini", strings.Repeat(line, 50)); len(got) != 50 {
		t.Errorf("found %d of 50 equal lines", len(got))
	}
	if got := found(scanner, "a.ini", filler+" "+line+filler); len(got) != 1 {
		t.Errorf("found %q between two repetitions", got)
	}
}
