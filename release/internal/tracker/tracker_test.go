package tracker

import (
	"strings"
	"testing"
)

func TestEveryFormOfAnExportGivesTheSameOpenBlocker(t *testing.T) {
	for name, text := range map[string]string{
		"gh": `[{"number": 7, "title": "Crash", "state": "OPEN", "labels": [{"name": "priority:p0"}], "milestone": {"title": "v1"}},
			{"number": 8, "state": "CLOSED", "labels": [], "milestone": null}]`,
		"REST pages":  `[{"number": 7, "title": "Crash", "labels": ["priority:p0"], "milestone": "v1"}][{"number": 9, "labels": [], "pull_request": {}}]`,
		"JSON lines":  "{\"iid\": 7, \"id\": 99, \"title\": \"Crash\", \"labels\": [\"priority:p0\"], \"milestone\": \"v1\"}\n",
		"commas":      "number,title,state,labels,milestone\n7,Crash,open,\"bug, priority:p0\",v1\n8,Old,Closed,x,\n",
		"semicolons":  "sep=;\nOpen issues;;\n\n Number ;Title;Labels;Milestone;\n;;;;\n7;Crash;\"bug;Priority:P0\";v1;\n",
		"tabs":        "#\tTitle\tStatus\tTags\tMilestone\n#7\tCrash\t\tbug priority:p0\tv1\n",
		"Jira":        "Summary,Issue key,Status,Labels,Labels,Fix Version/s\nCrash,7,In Review,bug,priority:p0,v1\nOld,8,Done,,,\n",
		"by priority": "ID,Title,Priority,Labels,Milestone\n7,Crash,P0,\"a\nb\",v1\n",
	} {
		export, err := Parse("f", []byte(text))
		if err != nil || len(export.Open) != 1 {
			t.Errorf("%s: got %+v, %v", name, export, err)
			continue
		}
		if i := export.Open[0]; i.ID != "#7" || i.Title != "Crash" || Match(i.Labels, []string{"priority:p0"}) == "" || Match(i.Milestones, []string{"v1"}) == "" {
			t.Errorf("%s: got %+v", name, i)
		}
	}
}

func TestAnExportThatCouldHideABlockerIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                   "f is empty",
		`[{"number": 7, "title": "x"}]`:         `no list of "labels"`,
		`{"message": "Bad credentials"}`:        `no list of "labels"`,
		`[{"number": 7, "labels": []}`:          "not a list of issues",
		"number,title\n7,Crash\n":               "no header row",
		"number,labels\n7,bug,priority:p0\n":    "f:2: the row has 3 cells",
		"number,title,labels\n7,\"a,x\n8,b,y\n": "f:2: ",
		"PK\x03\x04":                            "workbook",
		strings.Repeat("[", 1<<20):              "not a list of issues",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v", text, err)
		}
	}
}

func TestAListOfThirtyMayHaveBeenCutByGh(t *testing.T) {
	if export, err := Parse("f", []byte(strings.Repeat(`{"labels": []}`, 30))); err != nil || !export.MayBeCut {
		t.Errorf("got %v, %v", export.MayBeCut, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`[{"number": 7, "labels": [{"name": "a"}, null], "milestone": null}]`)
	f.Add("title\nid;labels\n1;\"a,b\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		export, _ := Parse("f", []byte(text))
		for _, issue := range export.Open {
			if issue.ID == "" {
				t.Fatalf("%+v cannot be named", issue)
			}
		}
	})
}
