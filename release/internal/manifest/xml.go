package manifest

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"devtool/release/internal/snapshot"
)

// xmlFile holds the text of a document's elements, in order, under paths such as "project/version".
type xmlFile map[string][]Stated

func readXML(files snapshot.Files, name string) (xmlFile, error) {
	text, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	// Whatever encoding is declared, Read has decoded it.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	file := xmlFile{}
	var open []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return file, nil
		}
		if err != nil {
			return nil, unreadable(name, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, token.Name.Local)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if value := strings.TrimSpace(string(token)); value != "" {
				line, _ := decoder.InputPos()
				key := strings.Join(open, "/")
				file[key] = append(file[key], Stated{value, name, line})
			}
		}
	}
}

// first is the first element under any of the paths.
func (f xmlFile) first(paths ...string) Stated {
	for _, key := range paths {
		if len(f[key]) > 0 {
			return f[key][0]
		}
	}
	return Stated{}
}
