package history

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"sync"
)

const maxLineBytes = 64 << 20

// A buffer that fits the processor's cache makes the searches in it several times faster than a larger one.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 128<<10) }}

// span is the place of a line in its file.
type span struct{ offset, length int64 }

// cursor reads the lines of a growing file, each once.
type cursor struct {
	// info describes the file as it was last read.
	info   fs.FileInfo
	offset int64
	// tail is a checksum of the bytes before offset, which tells a file that grew from one that was rewritten.
	tail uint32
	// inLongLine reports that offset lies inside a line over the limit.
	inLongLine bool
	longLines  int
}

// open returns the file if it has changed since the last read, and otherwise nil. It does not open a pipe or a device.
func (c *cursor) open(path string) (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, nil, err
	case !info.Mode().IsRegular():
		return nil, nil, fs.ErrNotExist
	case c.info != nil && os.SameFile(c.info, info) && c.info.Size() == info.Size() &&
		c.info.ModTime().Equal(info.ModTime()):
		return nil, nil, nil
	}
	file, err := os.Open(path)
	return file, info, err
}

// continues reports whether the file is the one that was read so far, with more at its end.
func (c *cursor) continues(file *os.File, info fs.FileInfo) bool {
	return c.info != nil && os.SameFile(c.info, info) && info.Size() > c.info.Size() && c.checksum(file) == c.tail
}

func (c *cursor) checksum(file *os.File) uint32 {
	var tail [1024]byte
	start := max(c.offset-int64(len(tail)), 0)
	n, _ := file.ReadAt(tail[:c.offset-start], start) // A short read gives another sum.
	return crc32.Checksum(tail[:n], crc32.IEEETable)
}

// read calls visit for each new line until it returns false. A line is valid only during the call. The last line is
// left for a later read while it is half written.
func (c *cursor) read(file *os.File, info fs.FileInfo, visit func(line []byte, at span) bool) error {
	reader, _ := readers.Get().(*bufio.Reader)
	defer readers.Put(reader)
	if err := c.scan(file, reader, visit); err != nil {
		return err
	}
	c.info, c.tail = info, c.checksum(file)
	return nil
}

func (c *cursor) scan(file *os.File, reader *bufio.Reader, visit func(line []byte, at span) bool) error {
	reader.Reset(io.NewSectionReader(file, c.offset, math.MaxInt64-c.offset))
	for more := true; more; {
		line, length, err := c.next(reader)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		ended := err == nil
		if !ended && !c.inLongLine && !json.Valid(line) {
			break
		}
		at := span{c.offset, length}
		c.offset += length
		more = (c.inLongLine || visit(line, at)) && ended
		c.inLongLine = c.inLongLine && !ended
	}
	return nil
}

// next returns a line and its length in the file. It discards the text of a line over the limit.
func (c *cursor) next(reader *bufio.Reader) (line []byte, length int64, err error) {
	var pieces [][]byte
	for {
		line, err = reader.ReadSlice('\n')
		length += int64(len(line))
		if length > maxLineBytes && !c.inLongLine {
			c.inLongLine, pieces = true, nil
			c.longLines++
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		if !c.inLongLine {
			pieces = append(pieces, bytes.Clone(line))
		}
	}
	if pieces != nil {
		line = bytes.Join(append(pieces, line), nil)
	}
	return trimBOM(line), length, err
}

func trimBOM(line []byte) []byte { return bytes.TrimPrefix(line, []byte("\uFEFF")) }

// eachLine visits the whole lines of a file after an offset, until visit returns false. It reads in small pieces, for
// callers that need little. It visits nothing if the file cannot be read.
func eachLine(path string, offset int64, visit func(line []byte) bool) {
	c := cursor{offset: offset, inLongLine: offset > 0}
	if file, _, _ := c.open(path); file != nil {
		defer file.Close()
		_ = c.scan(file, bufio.NewReader(nil), func(line []byte, _ span) bool { return visit(line) })
	}
}
