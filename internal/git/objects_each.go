package git

import (
	"bytes"
	"cmp"
	"context"
	"io"
)

// EachBlob gives visit each blob in order. data is valid only during the call.
// One that is absent, damaged or over limit bytes comes with an error.
func (r *Repo) EachBlob(ctx context.Context, ids []ID, limit int, visit func(i int, data []byte, err error)) error {
	objects := r.Objects(ctx)
	defer objects.Close()
	var buffer bytes.Buffer
	read := func(id ID) ([]byte, error) {
		object, err := objects.Open(id)
		if err != nil {
			return nil, err
		}
		if object.Size > int64(limit) {
			_, err := io.Copy(io.Discard, object) // to find out whether it is damaged
			return nil, cmp.Or(err, ErrTooLarge)
		}
		buffer.Reset()
		if _, err := buffer.ReadFrom(object); err != nil {
			return nil, err
		}
		return buffer.Bytes(), nil
	}
	for i, id := range ids {
		data, err := read(id)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		visit(i, data, err)
	}
	return nil
}
