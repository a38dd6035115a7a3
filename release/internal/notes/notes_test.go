package notes

import (
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestAListGrowsWithItsLength(t *testing.T) {
	const changes, bytesEach = 20_000, 20_000 // joining line by line takes eight times as much
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	list := List(slices.Repeat([]Change{{Title: "Mend <this>"}}, changes))
	runtime.ReadMemStats(&after)
	if list != strings.Repeat("- Mend \\<this>\n", changes) {
		t.Errorf("the list starts %.40q", list)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > changes*bytesEach {
		t.Errorf("each change took %d bytes", used/changes)
	}
}
