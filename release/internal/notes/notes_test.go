package notes

import (
	"slices"
	"strings"
	"testing"

	"devtool/internal/growthtest"
)

func TestAListGrowsWithItsLength(t *testing.T) {
	const changes, bytesEach = 20_000, 20_000 // joining line by line takes eight times as much
	var list string
	used := growthtest.AllocatedBy(func() { list = List(slices.Repeat([]Change{{Title: "Mend <this>"}}, changes)) })
	if list != strings.Repeat("- Mend \\<this>\n", changes) {
		t.Errorf("the list starts %.40q", list)
	}
	if used > changes*bytesEach {
		t.Errorf("each change took %d bytes", used/changes)
	}
}
