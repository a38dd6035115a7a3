package manifest

import (
	"cmp"
	"path"
	"strings"

	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

// readDotNet takes the projects below dir as its members. All are guesses, as
// a build is often given its version with -p:Version.
func readDotNet(files snapshot.Files, dir string) (packages []Package, err error) {
	const properties = "Project/PropertyGroup/"
	for _, name := range ownFiles(files, dir) {
		extension := path.Ext(name)
		isProject := extension == ".csproj" || extension == ".fsproj" || extension == ".vbproj"
		if !isProject && extension != ".props" {
			continue
		}
		project, err := readXML(files, path.Join(dir, name))
		if err != nil {
			return nil, err
		}
		p := Package{Guessed: true, Private: project.first(properties+"IsPackable").Version == "false" && isProject}
		for _, property := range []string{"PackageVersion", "Version", "VersionPrefix"} {
			stated := project.first(properties + property)
			if _, ok := version.Parse(stated.Version); ok {
				p.Stated, p.Numbers = stated, property == "VersionPrefix"
				break
			}
		}
		if isProject {
			p.Name = cmp.Or(project.first(properties+"PackageId").Version, strings.TrimSuffix(path.Base(name), extension))
			p.Dir = path.Join(dir, path.Dir(name))
			p.Member = p.Dir != dir
		}
		if isProject || p.Version != "" {
			packages = append(packages, p)
		}
	}
	return packages, nil
}
