package guard

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/report"
)

// byWord takes whatever holds "hunter2" for a secret.
type byWord struct{}

func (s byWord) InFile(ctx context.Context, path string) ([]report.Finding, error) {
	text, err := os.ReadFile(path)
	findings, _ := s.InText(ctx, "", string(text))
	return findings, err
}

func (byWord) InText(_ context.Context, _, text string) ([]report.Finding, error) {
	if strings.Contains(text, "hunter2") {
		return []report.Finding{{Rule: "password", Line: 1}}, nil
	}
	return nil, nil
}

func project(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range map[string]string{".env": "hunter2", ".gitignore": ".env", "api/.env": "clean", "api/my keys.txt": "hunter2"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HOME", dir)
	return dir
}

// judgeAll takes one command to a line.
func judgeAll(t *testing.T, want, commands string) {
	dir := project(t)
	for command := range strings.Lines(strings.TrimSpace(commands)) {
		denial, err := Check(t.Context(), Action{Dir: dir, Command: strings.ReplaceAll(command, "⏎", "\n")}, byWord{})
		if err != nil || !strings.Contains(denial, want) || want == "" && denial != "" {
			t.Errorf("%s gives %q, %v", command, denial, err)
		}
	}
}

func TestReadingASecretIsDenied(t *testing.T) {
	judgeAll(t, "devtool redact text < ", `
cat .env
/bin/cat -n ./.e'n'v
head -n 5 .gitignore .env
cat < ~/.env
sed -n 1,20p .env
grep -A 3 PORT .env
grep -e PORT -- .env
awk -F= '{print $2}' "$HOME/.env"
cat .e*
cd api && cat "my keys.txt"
(cd api; ls); cat .env
F=.env; cat $F
for f in .gitignore .env; do echo $f; cat "$f"; done
if [ -f .env ]; then cat .env; fi
echo "$(cat .env)"
echo $(< .env)
cat .env 2>/dev/null | sort | head
sudo -u app env A=1 timeout 5 cat .env
bash -lc 'ls; cat .env'
while read -r line; do echo "$line"; done < .env
diff <(sort .env) .gitignore
cat "$(pwd)/.env"
eval "cat .env"`)
}

func TestGoingRoundTheHooksIsDenied(t *testing.T) {
	judgeAll(t, "goes round the hooks", `
git commit --no-verify -m x
git commit -m x --no-verif
git commit -n
git add . && git -C api commit -anm "fix"
git commit -m "$(date)" -n
git push --no-verify
git -c core.hooksPath=/dev/null commit -m x
git config core.hookspath /dev/null
git config --global --unset core.hooksPath
git config set core.hooksPath ''
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath git commit -m x
HUSKY=0 git commit -m x
env DEVTOOL_HOOKS_SKIP=pre-commit git commit -m x
export DEVTOOL_REDACT_BUILTIN=false
rm -f .git/hooks/pre-commit
cd .git/hooks && rm pre-push
ln -sf /bin/true .git/hooks/pre-commit
sed -i /devtool/d .git/hooks/pre-commit
chmod -x .git/hooks/pre-push
echo 'exit 0' > .git/hooks/pre-commit
devtool hooks uninstall
devtool -C api redact allow .env:1
devtool redact scan --write-baseline
pre-commit uninstall
out=$(git commit -n -m x 2>&1)
sh -c "git commit --no-verify"`)
}

func TestOrdinaryWorkPasses(t *testing.T) {
	judgeAll(t, "", `
git commit -m "Never pass --no-verify or -n"
git commit -m --no-verify
git commit -am -n
git commit -mnew -uno
git commit -m "$(cat <<'END'⏎Stop using git commit --no-verify, and cat .env⏎END⏎)"
git commit -F - <<END⏎git config core.hooksPath x⏎END
git commit -m x -- -n
git push -n
git merge -n topic
git log -n 5 --grep=--no-verify
git config core.hooksPath
git config --get core.hooksPath
echo "devtool hooks uninstall" # git commit -n
devtool hooks install && chmod +x .git/hooks/pre-commit && cat .git/hooks/pre-commit
devtool redact allow --help
devtool redact text < .env --path .env
cat .env | devtool redact text
grep .env .gitignore
grep -n -A 3 .env .gitignore
grep -q PORT .env && wc -l .env
rg --glob .env PORT
sed -i.bak s/a/b/ .env
cp .env .env.old; ls -l .env; git check-ignore .env
cat .env > copy
while read -r line; do export "$line"; done < .env
cp .git/hooks/pre-commit saved
echo A=1 | tee -a .env
source .env && npm test
export $(cat .env | xargs)
cd api && cat .env
cat missing api`)
}

func TestPromptsAndFileTools(t *testing.T) {
	dir := project(t)
	for action, want := range map[Action]string{
		{Prompt: "log in with hunter2"}: "The prompt holds a secret (password on line 1)",
		{Prompt: "what is in @.env?"}:   ".env holds a secret",
		{Prompt: "what is .env for?"}:   "",
		{File: "api/my keys.txt"}:       "devtool redact text < 'api/my keys.txt'",
		{File: "api/.env"}:              "",
	} {
		action.Dir = dir
		if denial, err := Check(t.Context(), action, byWord{}); err != nil || !strings.Contains(denial, want) || want == "" && denial != "" {
			t.Errorf("%+v gives %q, %v", action, denial, err)
		}
	}
}

func TestACommandThatCannotBeReadIsNotCalledClean(t *testing.T) {
	for _, command := range []string{`cat "open`, strings.Repeat("eval ", 20) + "true"} {
		if _, err := Check(t.Context(), Action{Dir: t.TempDir(), Command: command}, byWord{}); err == nil {
			t.Errorf("%s passed", command)
		}
	}
}
