package checklists

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"devtool/checklists/internal/guide"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/report"
)

//go:embed guides.toml
var guidesTOML string

// GuideOptions say which guides to check. Both paths are absolute.
type GuideOptions struct {
	Root   string // what findings are relative to
	Dir    string // by default Config's folder of guides, below Root
	Config config.Checklist
}

// GuideReport is what the guide checklist found.
type GuideReport struct {
	Guides   int // how many were checked
	Findings []Finding

	items map[string]config.GuideItem
}

// Guides checks every Markdown file in and below a folder, and the folder's index.
func Guides(opts GuideOptions) (*GuideReport, error) {
	return GuidesContext(context.Background(), opts)
}

// GuidesContext is Guides for a caller that may be told to stop.
func GuidesContext(ctx context.Context, opts GuideOptions) (*GuideReport, error) {
	if opts.Dir == "" {
		opts.Dir = filepath.Join(opts.Root, opts.Config.GuidesDir)
	}
	items, err := loadGuideItems(opts.Config)
	if err != nil {
		return nil, err
	}
	index, pages, err := opts.read(ctx)
	if err != nil {
		return nil, err
	}
	checker := guide.NewChecker(items, index, opts.Root)
	r := &GuideReport{Guides: len(pages), items: items}
	if index != nil {
		r.add("links", opts.display(index.Path), checker.Check("links", index)...)
	} else {
		r.add("index", opts.display(filepath.Join(opts.Dir, "README.md")), guide.Problem{
			Message: "the guides have no index",
			Hint:    "create it, and list each guide under " + strings.Join(items["index"].Headings, " or "),
		})
	}
	for _, page := range pages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(items)) {
			r.add(name, opts.display(page.Path), checker.Check(name, page)...)
		}
	}
	return r, nil
}

// add reports the problems that an item has with a file, unless the item is off.
func (r *GuideReport) add(item, file string, problems ...guide.Problem) {
	severity := cmp.Or(report.Severity(r.items[item].Severity), report.Error)
	if severity == severityOff {
		return
	}
	for _, p := range problems {
		r.Findings = append(r.Findings, Finding{Rule: item, Severity: severity, File: file, Line: p.Line, Message: p.Message, Hint: p.Hint})
	}
}

func (o GuideOptions) display(file string) string {
	if rel, err := filepath.Rel(o.Root, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

func (o GuideOptions) read(ctx context.Context) (index *guide.Page, pages []*guide.Page, err error) {
	const hint = "name the folder of the guides: devtool checklist guides DIR"
	if info, err := os.Stat(o.Dir); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, nil, errs.Errorf("there is no folder %s", o.display(o.Dir)).WithHint(hint)
	}
	allowed := newPathSet(o.Config.Allow)
	// The separator makes the walk follow a folder that is a symlink.
	err = filepath.WalkDir(o.Dir+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !guide.IsMarkdown(file) || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		name := strings.ToLower(entry.Name())
		isIndex := name == "readme.md" || name == "index.md"
		if !isIndex && allowed.has(o.display(file)) {
			return nil
		}
		page, err := guide.Read(file)
		if !isIndex {
			pages = append(pages, page)
		} else if filepath.Dir(file) == o.Dir && (index == nil || name == "readme.md") {
			index = page
		}
		return cmp.Or(err, ctx.Err())
	})
	if err == nil && index == nil && pages == nil {
		err = errs.Errorf("%s holds no Markdown files", o.display(o.Dir)).WithHint(hint)
	}
	return index, pages, err
}

func loadGuideItems(cfg config.Checklist) (map[string]config.GuideItem, error) {
	var items map[string]config.GuideItem
	if err := toml.Unmarshal([]byte(guidesTOML), &items); err != nil {
		return nil, err
	}
	builtIn := slices.Sorted(maps.Keys(items))
	for _, name := range slices.Sorted(maps.Keys(cfg.Guides)) {
		own, item := cfg.Guides[name], items[name]
		if len(own.Headings) > 0 {
			item.Headings = own.Headings
		} else if !slices.Contains(builtIn, name) {
			return nil, unknownItem("guides", name, builtIn, "headings")
		}
		item.Severity = own.Severity
		item.Min = cmp.Or(own.Min, item.Min)
		item.Max = cmp.Or(own.Max, item.Max)
		items[name] = item
		if item.Min > item.Max {
			return nil, errs.Errorf("[checklist.guides.%s] has min %d, which is above max %d", name, item.Min, item.Max).WithHint("set both")
		}
	}
	return items, nil
}

// Markdown is a task list with a box for each item.
func (r *GuideReport) Markdown() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.items)) {
		if r.items[name].Severity != severityOff {
			writeTask(&b, name, "", slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return f.Rule != name }))
		}
	}
	return b.String()
}
