package cmdline

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/errs"
)

// ValueFlag is what every urfave/cli flag with a value can do.
type ValueFlag interface {
	cli.DocGenerationFlag
	IsVisible() bool
	RunAction(*cli.Context) error
}

// completedFlag is a flag that declares its values.
type completedFlag struct {
	ValueFlag
	values Values
	list   bool // several may be given, with commas
}

// Completing gives a flag the values that completion offers for it.
func Completing(values Values, flag ValueFlag) cli.Flag {
	return completedFlag{ValueFlag: flag, values: values}
}

// CompletingList is Completing for a flag that takes several values with commas.
func CompletingList(values Values, flag ValueFlag) cli.Flag {
	return completedFlag{ValueFlag: flag, values: values, list: true}
}

// ChoiceFlag is a string flag that takes one of choices.
func ChoiceFlag(name, usage, fallback string, choices ...string) cli.Flag {
	list := strings.Join(choices, ", ")
	check := func(_ *cli.Context, value string) error {
		if !slices.Contains(choices, value) {
			return errs.Errorf("--%s cannot be %q", name, value).WithHint("choose one of %s", list)
		}
		return nil
	}
	return Completing(Words(choices...), &cli.StringFlag{Name: name, Usage: usage + ": " + list, Value: fallback, Action: check})
}
