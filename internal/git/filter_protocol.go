package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// FilterRequest is one file that git hands to a filter.
type FilterRequest struct {
	Smudge  bool // on its way out of git; otherwise on its way in
	Path    string
	Ref     string // the branch being checked out, where git says
	Content []byte
}

// ServeFilter speaks git's long-running filter protocol until in ends. convert
// cannot fail: what it cannot do, it returns as it is.
func ServeFilter(in io.Reader, out io.Writer, convert func(FilterRequest) []byte) error {
	p := packets{bufio.NewReader(in), bufio.NewWriter(out)}
	for _, reply := range [][]string{{"git-filter-server", "version=2"}, {"capability=clean", "capability=smudge"}} {
		if _, err := p.readGroup(); err != nil {
			return err
		}
		p.writeLines(reply...)
		if err := p.out.Flush(); err != nil {
			return err
		}
	}
	for {
		request, err := p.readRequest()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		p.writeLines("status=success")
		p.writeContent(convert(request))
		p.writeLines() // the status stands
		if err := p.out.Flush(); err != nil {
			return err
		}
	}
}

// packets is git's pkt-line framing. go-git's reader is of no use here, as it
// takes content that starts with "ERR " for an error.
type packets struct {
	in  *bufio.Reader
	out *bufio.Writer // it keeps its first error for Flush
}

const (
	packetHeaderSize = 4
	maxPacketContent = 65516
	flushPacket      = "0000"
)

func (p packets) readRequest() (request FilterRequest, err error) {
	lines, err := p.readGroup()
	if err != nil {
		return request, err
	}
	for _, line := range lines {
		switch key, value, _ := strings.Cut(strings.TrimSuffix(string(line), "\n"), "="); key {
		case "command":
			request.Smudge = value == "smudge"
		case "pathname":
			request.Path = value
		case "ref":
			request.Ref = value
		}
	}
	content, err := p.readGroup()
	request.Content = slices.Concat(content...)
	return request, err
}

// readGroup reads the packets before the next flush packet.
func (p packets) readGroup() (group [][]byte, err error) {
	for {
		header := make([]byte, packetHeaderSize)
		if _, err := io.ReadFull(p.in, header); err != nil || string(header) == flushPacket {
			return group, err
		}
		size, err := strconv.ParseUint(string(header), 16, 16)
		if err != nil || size < packetHeaderSize {
			return nil, errors.New("the input is not git's filter protocol")
		}
		packet := make([]byte, size-packetHeaderSize)
		if _, err := io.ReadFull(p.in, packet); err != nil {
			return nil, err
		}
		group = append(group, packet)
	}
}

func (p packets) writeLines(lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(p.out, "%04x%s\n", packetHeaderSize+len(line)+1, line)
	}
	fmt.Fprint(p.out, flushPacket)
}

func (p packets) writeContent(content []byte) {
	for chunk := range slices.Chunk(content, maxPacketContent) {
		fmt.Fprintf(p.out, "%04x%s", packetHeaderSize+len(chunk), chunk)
	}
	fmt.Fprint(p.out, flushPacket)
}
