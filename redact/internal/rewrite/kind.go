package rewrite

import (
	"path"
	"slices"
	"strings"

	"devtool/internal/textfile"
)

// kind is what a file is read as, and so what a rewrite must keep of it.
type kind uint8

const (
	plainText kind = iota
	jsonFile
	yamlFile
	tomlFile
	dotenvFile
	iniFile
	propertiesFile
	csvFile
	tsvFile
	xmlFile
	patchFile
)

// endings lists each kind's extensions, and its whole file names that have none.
var endings = [...]string{
	jsonFile:       ".json .jsonc .jsonl .ndjson .geojson .ipynb .har .tfstate .webmanifest .babelrc .eslintrc",
	yamlFile:       ".yaml .yml",
	tomlFile:       ".toml pipfile",
	dotenvFile:     ".env .envrc",
	iniFile:        ".ini .editorconfig .gitconfig .gitmodules",
	propertiesFile: ".properties",
	csvFile:        ".csv",
	tsvFile:        ".tsv",
	xmlFile: ".xml .xsd .xsl .xslt .xhtml .svg .plist .xaml .resx .wsdl .rss .atom .pom .config .nuspec .iml " +
		".csproj .vbproj .fsproj .vcxproj .props .targets .storyboard .xib .xlf .xliff .kml .gpx .drawio",
	patchFile: ".patch .diff",
}

// sectionedEndings are for INI files and much else, so the content decides.
const sectionedEndings = ".cfg .conf .cnf .desktop .service .timer .socket .repo .pypirc config credentials"

// headSize is enough of a file to see past a licence comment or a mail's first headers.
const headSize = 8 << 10

// kindOf goes by a file's name, and failing that by its start. Text that is in
// no file, such as a message or a diff to be shown, is always plain.
func kindOf(file string, head []byte) kind {
	if file == "" {
		return plainText
	}
	name := strings.ToLower(path.Base(file))
	ending := path.Ext(name)
	if ending == "" {
		ending = name
	}
	for k, list := range endings {
		if slices.Contains(strings.Fields(list), ending) {
			return kind(k)
		}
	}
	start := string(textfile.TrimMark(head))
	switch {
	case strings.HasPrefix(name, ".env."), strings.HasPrefix(name, ".env-"):
		return dotenvFile
	case strings.HasPrefix(start, "<?xml "):
		return xmlFile
	case startsAsPatch(start):
		return patchFile
	case slices.Contains(strings.Fields(sectionedEndings), ending) && startsWithSection(start):
		return iniFile
	}
	return plainText
}
