package ports

import (
	"net"
	"os"
	"testing"
)

func TestARangeInUseIsPassedOver(t *testing.T) {
	pool := Pool{Range{100, 129}, 10}
	taken := map[string]Range{"other": {95, 100}}
	for _, folder := range []string{"a", "b", "c", "d"} {
		if got := pool.choose(folder, taken, func(port int) bool { return port != 129 }); got != (Range{110, 119}) {
			t.Errorf("%s got %v", folder, got)
		}
	}
}

func TestAListeningPortIsNotFree(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if unused(listener.Addr().(*net.TCPAddr).Port) {
		t.Error("it was called unused")
	}
}

func TestARangeIsKeptUntilItsFolderGoes(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	first, second := t.TempDir(), t.TempDir()
	held, err := Reserve(t.Context(), first, Pool{Range{20000, 29999}, 2})
	if err != nil {
		t.Fatal(err)
	}
	only := Pool{held, 2}
	if again, err := Reserve(t.Context(), first, only); again != held || err != nil {
		t.Errorf("held %v, then got %v, %v", held, again, err)
	}
	if got, err := Reserve(t.Context(), second, only); err == nil {
		t.Errorf("%v was given out twice", got)
	}
	if err := os.Remove(first); err != nil {
		t.Fatal(err)
	}
	if got, err := Reserve(t.Context(), second, only); got != held || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}
