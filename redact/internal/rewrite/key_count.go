package rewrite

import (
	"bufio"
	"errors"
	"io"

	"devtool/internal/textfile"
	"devtool/redact/internal/content"
)

// keyCount is what is counted in a file before and after its rewrite. Faults are
// counted, not refused, since only those that the rewrite adds are its doing.
type keyCount struct {
	// structure counts parts that must neither come nor go, such as a table's cells.
	structure int
	// repeats counts the names that an earlier one in their scope has too.
	repeats int
	// faults counts the places where the format's syntax is broken.
	faults int
}

// keyCheck compares a rewritten file with its original, reading each once as a stream.
type keyCheck struct {
	count func(*bufio.Reader) (keyCount, error)
	// The reasons to give for more repeats, and for any other change.
	repeated, broken string
}

// checkFor fails for a kind that has no such check.
func checkFor(k kind) (keyCheck, bool) {
	switch k {
	case jsonFile:
		return keyCheck{countJSONKeys, "two JSON keys would become one", "a placeholder would take the place of JSON keys"}, true
	case iniFile:
		const broken = "a placeholder in a key would be read as a section or as part of the value"
		return keyCheck{countINI, "two sections would become one", broken}, true
	case propertiesFile:
		return keyCheck{count: countProperties, broken: "a placeholder in a key would be read as part of the value"}, true
	case csvFile, tsvFile:
		count := func(r *bufio.Reader) (keyCount, error) { return countTable(r, k) }
		return keyCheck{count, "two columns would get the same name", "a placeholder would change the rows or columns"}, true
	case xmlFile:
		return keyCheck{count: countXML, broken: "with a placeholder it would no longer be well-formed XML"}, true
	}
	return keyCheck{}, false
}

func (c keyCheck) compare(original Job, rewritten *Spool) error {
	source, _, err := original.Open()
	if err != nil {
		return err
	}
	before, err := c.keyCountOf(source)
	if errors.Is(err, errMalformed) {
		return nil // a template, or broken already
	}
	if err != nil {
		return err
	}
	after, err := c.keyCountOf(rewritten.Reader())
	switch {
	case errors.Is(err, errMalformed):
		return &BreaksError{c.broken}
	case err != nil:
		return err
	case after.faults > before.faults, after.structure != before.structure:
		return &BreaksError{c.broken}
	case after.repeats > before.repeats:
		return &BreaksError{c.repeated}
	}
	return nil
}

// errMalformed means that counting could not go on past a fault.
var errMalformed = errors.New("the file is malformed")

func (c keyCheck) keyCountOf(source io.Reader) (keyCount, error) {
	text, err := content.Open(source, new([content.HeadSize]byte))
	if err != nil {
		return keyCount{}, err
	}
	return c.count(withoutByteOrderMark(text))
}

func withoutByteOrderMark(text io.Reader) *bufio.Reader {
	r := bufio.NewReaderSize(text, headSize)
	textfile.SkipMark(r)
	return r
}

// eachLine visits every line, with its line end if it has one.
func eachLine(r *bufio.Reader, visit func(line string)) error {
	for {
		line, err := r.ReadString('\n')
		if line != "" {
			visit(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
