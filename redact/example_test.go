package redact_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"devtool/redact"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)
	check(os.Setenv("XDG_CONFIG_HOME", dir)) // so that the user's own patterns stay out of it
	write(filepath.Join(dir, redact.PatternsFile), `{"badge": "EMP-\\d{6}"}`)
	write(filepath.Join(dir, "notes.txt"), "Ask\nEMP-123456\n")

	ctx := context.Background()
	redactor, err := redact.Open(ctx, dir)
	check(err)
	result, err := redactor.Scan(ctx, nil)
	check(err)
	for _, finding := range result.Findings {
		fmt.Println(finding.Location(), finding.Severity, finding.Rule)
	}
	fmt.Println(redactor.Mask("Ask EMP-123456 for the key."))
	// Output:
	// notes.txt:2 error badge
	// Ask [REDACTED: badge] for the key.
}

func write(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o600))
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
