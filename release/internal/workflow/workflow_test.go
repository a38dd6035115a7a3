package workflow

import (
	"fmt"
	"strings"
	"testing"

	"devtool/release/internal/snapshot/snapshottest"
)

func project(workflow string) snapshottest.Map {
	return snapshottest.Map{
		Folder + "/ci.yml":    workflow,
		"package.json":        `{"workspaces": ["member"], "devDependencies": {"@vscode/vsce": "1", "typescript": "1", "eslint": "1", "odd": "1", "docker": "1", "pnpm": "1", "lib": "1"}}`,
		"package-lock.json":   `{"packages": {"node_modules/odd": {"bin": {"strange": "x.js"}}, "node_modules/lib": {}}}`,
		"member/package.json": `{}`, "apart/package.json": `{"devDependencies": {"vite": "1"}}`,
		"tools/action.yml": "runs:\n  steps:\n    - run: npm i -g eslint\n    - run: tsc\n    - uses: ./tools",
	}
}

func calls(t *testing.T, workflow string) string {
	t.Helper()
	result, err := Check(project(workflow), nil)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, call := range result.Calls {
		word := fmt.Sprint(call.Program, ":", call.Line)
		if call.Unsure {
			word += "?"
		}
		found = append(found, word)
	}
	return strings.Join(found, " ")
}

func TestSteps(t *testing.T) {
	// A case's first line is the file's fourth.
	for steps, want := range map[string]string{
		"- run: vsce publish -p ${{ secrets.PAT }}":                                               "vsce:4",
		"- run: |\n    # vsce first\n    echo vsce \\\n      tsc\n    CI=1 eslint . | tee log":    "eslint:8",
		"- run: >\n    npm ci &&\n    tsc":                                                        "tsc:6",
		"- run: |\n    echo ${{\n      github.sha }}\n    v=$(tsc -v)":                            "tsc:7",
		"- run: sudo -E env A=b timeout 60 xvfb-run -a strange":                                   "strange:4",
		"- run: if true; then bash -ec 'tsc'; fi":                                                 "tsc:4",
		"- run: |\n    cat <<END\n    tsc\n    END":                                               "",
		"- run: npx tsc && npm run eslint && pnpm() { :; } && pnpm vsce && node_modules/.bin/tsc": "",
		"- run: docker build . && lib && odd":                                                     "",
		"- run: npm install -g @vscode/vsce@3\n- run: vsce ls; tsc":                               "tsc:5",
		"- run: tsc\n- run: npm i -g typescript":                                                  "tsc:4",
		"- run: npm i typescript\n- run: tsc":                                                     "tsc:5",
		"- uses: pnpm/action-setup@v4\n- run: pnpm install":                                       "",
		"- uses: actions/setup-node@v4\n  with: {cache: pnpm}\n- run: pnpm install":               "pnpm:6",
		"- uses: some/install-action@v1\n  with: {tool: 'eslint@9'}\n- run: eslint":               "",
		"- run: echo \"$PWD/node_modules/.bin\" >> $GITHUB_PATH\n- run: tsc":                      "",
		"- run: export PATH=node_modules/.bin:$PATH; tsc\n- run: eslint":                          "eslint:5",
		"- run: PATH=node_modules/.bin:$PATH tsc; eslint":                                         "eslint:4",
		"- run: tsc\n  env: {PATH: 'node_modules/.bin:/usr/bin'}":                                 "",
		"- run: command -v tsc && tsc":                                                            "",
		"- run: tsc; vite\n  working-directory: apart":                                            "vite:4",
		"- run: tsc\n  working-directory: ./member/src":                                           "tsc:4",
		"- run: tsc\n  working-directory: ${{ matrix.dir }}":                                      "",
		"- run: (cd apart && tsc); eslint":                                                        "eslint:4",
		"- uses: actions/checkout@v4\n  with: {repository: a/b, path: b}\n- run: cd b; tsc":       "",
		"- uses: actions/checkout@v4\n  with: {path: src}\n- run: cd src/apart; vite":             "vite:6",
		"- shell: python\n  run: tsc":                                                             "",
		"- shell: pwsh\n  run: |\n    if ($x -eq 1) {\n      & tsc -p .\n    }":                   "tsc:7",
		"- uses: ./tools\n- run: eslint":                                                          "tsc:4",
		"- &step {run: tsc}\n- *step":                                                             "tsc:4",
	} {
		if got := calls(t, "jobs:\n  a:\n    steps:\n    "+strings.ReplaceAll(steps, "\n", "\n    ")); got != want {
			t.Errorf("got %q, want %q for\n%s", got, want, steps)
		}
	}
}

func TestJobs(t *testing.T) {
	for workflow, want := range map[string]string{
		"jobs:\n  a: {steps: [{run: npm i -g eslint}]}\n  b: {steps: [{run: eslint}]}":    "eslint:3",
		"jobs: {a: {runs-on: [self-hosted, x64], steps: [{run: tsc}]}}":                   "tsc:1?",
		"jobs: {a: {container: {image: own/tools}, steps: [{run: tsc}]}}":                 "tsc:1?",
		"jobs: {a: {container: 'node:22', steps: [{run: tsc}]}}":                          "tsc:1",
		"defaults: {run: {working-directory: apart}}\njobs: {a: {steps: [{run: tsc}]}}":   "",
		"on: push\nenv: ${{ fromJSON(vars.E) }}\njobs: {a: {uses: a/b/.github/c.yml@v1}}": "",
	} {
		if got := calls(t, workflow); got != want {
			t.Errorf("got %q, want %q for\n%s", got, want, workflow)
		}
	}
}

func TestAScriptThatDoesNotParseIsPointedOutAndStillRead(t *testing.T) {
	result, err := Check(project("jobs:\n  a:\n    steps:\n    - run: |\n        if true; then\n        tsc"), nil)
	if err != nil || len(result.Unparsed) != 1 || len(result.Calls) != 1 || result.Calls[0].Line != 6 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestWhatCannotBeReadIsAnError(t *testing.T) {
	for _, workflow := range []string{"jobs: [", "jobs: {a: {steps: [{run: '" + strings.Repeat("(", 1<<20) + "'}]}}"} {
		if _, err := Check(project(workflow), nil); err == nil || !strings.Contains(err.Error(), "ci.yml") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("jobs:\n  a:\n    steps:\n    - run: |\n        export PATH=$(x); sudo -u a tsc ${{ a }}\n    - uses: ./tools")
	f.Fuzz(func(t *testing.T, workflow string) {
		result, _ := Check(project(workflow), nil)
		for _, call := range result.Calls {
			if call.Line < 1 || call.Package == "" {
				t.Fatalf("got %+v", call)
			}
		}
	})
}
