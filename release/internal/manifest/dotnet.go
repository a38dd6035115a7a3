package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

// readDotNet takes the projects below dir as its members. All are guesses, as
// a build is often given its version with -p:Version.
func readDotNet(files snapshot.Files, dir string) (packages []Package, err error) {
	const properties = "Project/PropertyGroup/"
	own := ownFiles(files, dir)
	if !isDotNet(own) {
		return nil, nil
	}
	for _, name := range own {
		extension := path.Ext(name)
		isProject := isDotNetProject(name)
		if !isProject && extension != ".props" {
			continue
		}
		project, err := readXML(files, path.Join(dir, name))
		if err != nil && !isProject && !strings.HasPrefix(path.Base(name), "Directory.") {
			continue // other formats end in .props too
		}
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

func isDotNetProject(name string) bool {
	return slices.Contains([]string{".csproj", ".fsproj", ".vbproj"}, path.Ext(name))
}

// isDotNet is false for another ecosystem's project, which may have .NET bindings somewhere below.
func isDotNet(names []string) bool {
	otherManifest := false
	for _, name := range names {
		switch {
		case strings.Contains(name, "/"):
		case isDotNetProject(name), strings.HasPrefix(path.Ext(name), ".sln"), name == "Directory.Build.props":
			return true
		case isManifest(name):
			otherManifest = true
		}
	}
	return !otherManifest
}
