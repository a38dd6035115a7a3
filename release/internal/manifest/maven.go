package manifest

import (
	"path"
	"slices"
	"strings"

	"devtool/release/internal/snapshot"
)

func readMaven(files snapshot.Files, dir string) (packages []Package, err error) {
	dirs := []string{dir}
	for i := 0; i < len(dirs); i++ {
		name := path.Join(dirs[i], "pom.xml")
		if !files.Has(name) {
			continue
		}
		pom, err := readXML(files, name)
		if err != nil {
			return nil, err
		}
		p := Package{
			Stated: pom.first("project/version", "project/parent/version"),
			Name:   pom.first("project/artifactId").Version,
			Dir:    dirs[i],
			Member: i > 0,
		}
		if property, isProperty := strings.CutPrefix(p.Version, "${"); isProperty {
			// A build may be given another value, as in -Drevision=1.2.3.
			property, _, _ = strings.Cut(property, "}")
			p.Stated, p.Guessed = pom.first("project/properties/"+property), true
		}
		if strings.Contains(p.Version, "$") {
			p.Version = ""
		}
		packages = append(packages, p)
		for _, module := range pom["project/modules/module"] {
			if at := path.Join(dirs[i], module.Version); !slices.Contains(dirs, at) {
				dirs = append(dirs, at)
			}
		}
	}
	return packages, nil
}
