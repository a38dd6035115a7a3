package store

import (
	"os"
	"syscall"
)

// OpenRegular is os.Open for work that reads thousands of regular files. The flag means
// nothing to such a file, and spares the four system calls that would set and clear it.
func OpenRegular(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
