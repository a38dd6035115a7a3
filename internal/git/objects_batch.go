package git

import (
	"bufio"
	"context"
	"io"
	"strconv"
	"strings"
)

// EachBlob reads many blobs through one git process without waiting between
// them. visit gets each in order: data is valid only during the call, and nil
// for a blob over limit bytes. One that is absent or damaged comes with an error.
func (r *Repo) EachBlob(ctx context.Context, ids []ID, limit int, visit func(i int, data []byte, err error)) error {
	for next := 0; next < len(ids); next++ {
		done, err := r.streamBlobs(ctx, ids[next:], limit, func(i int, data []byte, err error) { visit(next+i, data, err) })
		if err != nil {
			return err
		}
		if next += done; next < len(ids) { // git gives up on a damaged object; start again after it
			visit(next, nil, ErrNoObject)
		}
	}
	return nil
}

func (r *Repo) streamBlobs(ctx context.Context, ids []ID, limit int, visit func(int, []byte, error)) (done int, err error) {
	var request strings.Builder
	for _, id := range ids {
		request.WriteString(string(id) + "\n")
	}
	cmd := r.command("--no-replace-objects", "cat-file", "--batch", "--buffer")
	cmd.Stdin = strings.NewReader(request.String())
	process, err := cmd.Start(ctx)
	if err != nil {
		return 0, err
	}
	defer process.Kill()
	out, buffer := bufio.NewReaderSize(process.Out, 64<<10), []byte(nil)
	for ; done < len(ids); done++ {
		header, err := out.ReadString('\n')
		if err != nil {
			break
		}
		size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
		if err != nil {
			visit(done, nil, ErrNoObject)
			continue
		}
		var data []byte
		if size > limit {
			_, err = out.Discard(size + 1)
		} else {
			if size >= cap(buffer) {
				buffer = make([]byte, 2*size+1)
			}
			_, err = io.ReadFull(out, buffer[:size+1])
			data = buffer[:size]
		}
		if err != nil {
			break
		}
		visit(done, data, nil)
	}
	return done, ctx.Err()
}
