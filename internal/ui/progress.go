package ui

import (
	"sync"
	"time"

	"devtool/internal/words"
)

const progressTick = 150 * time.Millisecond

// Progress redraws status() on one line of stderr until the returned function
// is called. It shows nothing off a terminal, nor for work that ends at once.
// status runs on another goroutine.
func (t *Terminal) Progress(status func() string) (stop func()) {
	if !t.Err.IsTerminal() {
		return func() {}
	}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		tick := time.NewTicker(progressTick)
		defer tick.Stop()
		for erase := ""; ; erase = "\r\x1b[K" {
			select {
			case <-done:
				t.Err.Printf("%s", erase)
				return
			case <-tick.C:
				t.Err.Printf("\r\x1b[K%s", words.Truncate(words.Safe(status()), max(t.Err.Width()-1, minColumn)))
			}
		}
	})
	return sync.OnceFunc(func() {
		close(done)
		drawing.Wait()
	})
}
