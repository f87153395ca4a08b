package gitrepo

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"

	"permtui/store/internal/files"
)

const sha1Size, sha256Size = 20, 32

// IndexFile returns the file that lists what git tracks in the checkout.
func (r Repo) IndexFile() string { return filepath.Join(r.gitDir, "index") }

// Tracks reports whether git tracks a file of the checkout.
func (r Repo) Tracks(path string) bool {
	rel, err := filepath.Rel(r.Top, path)
	if err != nil {
		return false
	}
	indexes := []string{r.IndexFile()}
	entries, _ := os.ReadDir(r.gitDir) // Without the folder there is no index either.
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), "sharedindex.") {
			indexes = append(indexes, filepath.Join(r.gitDir, e.Name()))
		}
	}
	// The index does not say which hash it uses. Read with the wrong size, it yields no real name.
	for _, index := range indexes {
		if indexHas(index, filepath.ToSlash(rel), sha1Size) || indexHas(index, filepath.ToSlash(rel), sha256Size) {
			return true
		}
	}
	return false
}

// indexHas searches an index, whose format is at https://git-scm.com/docs/index-format. Its names are sorted, so one
// that starts with a dot is settled within the first few.
func indexHas(file, want string, hashSize int) bool {
	f, err := files.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	var header struct {
		Signature      [4]byte
		Version, Count uint32
	}
	in := bufio.NewReader(f)
	if binary.Read(in, binary.BigEndian, &header) != nil || string(header.Signature[:]) != "DIRC" {
		return false
	}
	name := ""
	for n := header.Count; n > 0 && name < want && err == nil; n-- {
		name, err = nextName(in, header.Version, hashSize, name)
	}
	return name == want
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
		if n = (n+1)<<7 | int(b&0x7f); b < 0x80 {
			break
		}
	}
	return n
}
