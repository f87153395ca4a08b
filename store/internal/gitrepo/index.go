package gitrepo

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"permtui/store/internal/files"
)

// The format is at https://git-scm.com/docs/index-format.
const sha1Size, sha256Size = 20, 32

// IndexFile returns the file that lists what git tracks in the checkout.
func (r Repo) IndexFile() string { return filepath.Join(r.gitDir, "index") }

// Tracks reports whether git tracks a file of the checkout. A sparse index names only the folder of what it leaves out,
// and every file in such a folder counts as tracked. The error is a system error that leaves the answer unknown.
func (r Repo) Tracks(path string) (bool, error) {
	rel, err := filepath.Rel(r.Top, path)
	if err != nil {
		return false, nil //nolint:nilerr // A path on another drive is not in the checkout.
	}
	want, split := filepath.ToSlash(rel), r.isSplit()
	for name, err := range r.Names() {
		switch {
		case err != nil:
			return false, err
		case name == want || strings.HasSuffix(name, "/") && strings.HasPrefix(want, name):
			return true, nil
		case name > want && !split:
			return false, nil // The names are sorted, so one that starts with a dot is settled within the first few.
		}
	}
	return false, nil
}

func (r Repo) isSplit() bool {
	return slices.ContainsFunc(
		files.List(r.gitDir),
		func(name string) bool { return strings.HasPrefix(name, "sharedindex.") },
	)
}

// Names yields the path from Top, with slashes, of each file that git tracks. A folder that a sparse index leaves out
// comes as one name with a final slash. If the system fails a read, the last pair holds the error.
func (r Repo) Names() iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if err := r.visitNames(func(name string) bool { return yield(name, nil) }); err != nil {
			yield("", err)
		}
	}
}

func (r Repo) visitNames(visit func(name string) bool) error {
	config, err := files.Read(filepath.Join(r.commonDir, "config"), textLimit)
	if files.IsSystemError(err) {
		return err
	}
	hashSize := sha1Size
	if strings.Contains(strings.Join(strings.Fields(strings.ToLower(string(config))), ""), "objectformat=sha256") {
		hashSize = sha256Size
	}
	// An entry of a split index that only replaces a shared one has no name.
	link, err := readIndex(r.IndexFile(), hashSize, func(_ int, name string) bool { return name == "" || visit(name) })
	if len(link) >= hashSize {
		shared := filepath.Join(r.gitDir, "sharedindex."+hex.EncodeToString(link[:hashSize]))
		deleted := bitmap(link[hashSize:])
		_, err = readIndex(shared, hashSize, func(i int, name string) bool { return deleted.has(i) || visit(name) })
	}
	// An index that is absent, or ends early, lists what it lists. Only the system's own errors have a number.
	if _, fromSystem := errors.AsType[syscall.Errno](err); fromSystem && files.IsSystemError(err) {
		return files.Cause(err)
	}
	return nil
}

// readIndex visits the entries of an index. If it visits them all, it returns the extension that leads to the shared
// part of a split index.
func readIndex(file string, hashSize int, visit func(i int, name string) bool) (link []byte, err error) {
	const longestLink = 16 << 20
	f, err := files.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var header struct {
		Signature      [4]byte
		Version, Count uint32
	}
	in := bufio.NewReader(f)
	if err := binary.Read(in, binary.BigEndian, &header); err != nil || string(header.Signature[:]) != "DIRC" {
		return nil, err
	}
	name := ""
	for i := range int(header.Count) {
		if name, err = nextName(in, header.Version, hashSize, name); err != nil || !visit(i, name) {
			return nil, err
		}
	}
	var extension struct {
		Signature [4]byte
		Size      uint32
	}
	for {
		if err := binary.Read(in, binary.BigEndian, &extension); err != nil {
			return nil, err
		}
		if string(extension.Signature[:]) == "link" {
			return io.ReadAll(io.LimitReader(in, min(int64(extension.Size), longestLink))) // A short one deletes less.
		}
		_, _ = in.Discard(int(extension.Size)) // The next read fails too.
	}
}

// bitmap is a set of numbers in the EWAH compression of https://git-scm.com/docs/bitmap-format: each marker word gives
// a run of equal words, and the number of literal words that follow it.
type bitmap []byte

func (b bitmap) has(n int) bool {
	const headerSize, wordSize = 8, 8
	if len(b) < headerSize {
		return false
	}
	count := min(uint64(binary.BigEndian.Uint32(b[4:])), uint64(len(b)-headerSize)/wordSize)
	word := func(i uint64) uint64 { return binary.BigEndian.Uint64(b[headerSize+i*wordSize:]) }
	for i, skip := uint64(0), uint64(n/64); i < count; {
		run, literals := word(i)>>1&0xffffffff, word(i)>>33
		switch {
		case skip < run:
			return word(i)&1 == 1
		case skip-run < literals:
			return i+1+skip-run < count && word(i+1+skip-run)>>(n%64)&1 == 1
		}
		i, skip = i+1+literals, skip-run-literals
	}
	return false
}

// nextName reads one entry. A read error stays with the reader until the name is read, which reports it.
func nextName(in *bufio.Reader, version uint32, hashSize int, previous string) (string, error) {
	const statSize, extendedFlag = 40, 0x40
	fixed := make([]byte, statSize+hashSize+2)
	if _, err := io.ReadFull(in, fixed); err != nil {
		return "", err
	}
	size := len(fixed)
	if fixed[size-2]&extendedFlag != 0 {
		_, _ = in.Discard(2)
		size += 2
	}
	prefix := ""
	if version == 4 {
		prefix = previous[:len(previous)-min(dropped(in), len(previous))]
	}
	rest, err := in.ReadSlice(0)
	name := prefix + strings.TrimSuffix(string(rest), "\x00")
	if version != 4 {
		_, _ = in.Discard(-(size + len(rest)) & 7)
	}
	return name, err
}

// dropped reads how many bytes of the previous name an entry of version 4 does not share.
func dropped(in *bufio.Reader) int {
	n := -1
	for range 3 {
		b, _ := in.ReadByte()
		n = (n+1)<<7 | int(b&0x7f)
		if b < 0x80 {
			break
		}
	}
	return n
}
