package git

import (
	"io"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// goGitSource reads the object store alone. Opening the repository would fail
// on reftable, worktreeConfig and much else that does not concern objects.
type goGitSource struct {
	dir     string
	storage *filesystem.ObjectStorage
	reading io.Closer
}

func (s *goGitSource) open(id ID) (Object, error) {
	s.release()
	if !plumbing.IsHash(string(id)) { // SHA-256
		return Object{}, ErrNoObject
	}
	if s.storage == nil {
		dir := dotgit.NewWithOptions(osfs.New(s.dir), dotgit.Options{AlternatesFS: osfs.New("/")})
		options := filesystem.Options{MaxOpenDescriptors: 16, LargeObjectThreshold: 1 << 20}
		s.storage = filesystem.NewObjectStorageWithOptions(dir, cache.NewObjectLRU(16*cache.MiByte), options)
	}
	object, err := s.storage.EncodedObject(plumbing.AnyObject, plumbing.NewHash(string(id)))
	if err != nil {
		return Object{}, err
	}
	content, err := object.Reader()
	if err != nil {
		return Object{}, err
	}
	s.reading = content
	return Object{object.Type().String(), object.Size(), &exactly{content, object.Size()}}, nil
}

func (s *goGitSource) release() {
	if s.reading != nil {
		_ = s.reading.Close()
		s.reading = nil
	}
}

func (s *goGitSource) close() {
	s.release()
	if s.storage != nil {
		_ = s.storage.Close()
	}
}
