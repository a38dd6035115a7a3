package release

import (
	"errors"
	"testing"
)

func TestAGateThatCannotRunGivesAllItsCausesOnOneLine(t *testing.T) {
	err := errors.Join(errors.New("cannot read a.bin"), errors.New("cannot read b.bin"))

	ended, _ := policy{}.apply("secrets", outcome{}, err)

	want := Gate{"secrets", Error, "not checked: cannot read a.bin; cannot read b.bin"}
	if ended != want {
		t.Errorf("got %+v, want %+v", ended, want)
	}
}
