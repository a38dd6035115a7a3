package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestAQueueKeepsOrderAndHandsItemsOnWhole(t *testing.T) {
	type item struct{ Text string }
	in, out := Queue[item]{filepath.Join(t.TempDir(), "in"), 1}, Queue[item]{filepath.Join(t.TempDir(), "out"), 1}
	names := []string{"1", "2", "3"}
	for _, name := range slices.Backward(names) {
		if err := in.Put(name, item{"text " + name}); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := in.Names(); !slices.Equal(got, names) {
		t.Fatalf("got %q", got)
	}
	if err := in.Move("1", out); err != nil {
		t.Fatal(err)
	}
	if got, err := out.Get("1"); got.Text != "text 1" {
		t.Errorf("got %v, %v", got, err)
	}
	old := time.Now().Add(-2 * time.Hour)
	if err := os.Chtimes(in.file("2").Path, old, old); err != nil {
		t.Fatal(err)
	}
	in.Expire(time.Hour)
	if got, _ := in.Names(); !slices.Equal(got, []string{"3"}) {
		t.Errorf("left: %q", got)
	}
}
