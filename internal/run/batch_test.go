package run

import "testing"

func TestABatchFileGetsEachArgumentAsOneWord(t *testing.T) {
	const program = `C:\Program Files\Code\code.CMD`
	line, err := batchLine(program, []string{"-n", `C:\R&D\a b\`})
	want := `cmd /D /V:OFF /S /C ""C:\Program Files\Code\code.CMD" "-n" "C:\R&D\a b\\""`
	if line != want || err != nil || !isBatchFile(program) || isBatchFile("git.exe") {
		t.Errorf("got %s, %v", line, err)
	}
	for _, unsafe := range []string{`" & calc`, "%PATH%", "two\nlines"} {
		if _, err := batchLine(program, []string{unsafe}); err == nil {
			t.Errorf("%q was passed on", unsafe)
		}
	}
}
