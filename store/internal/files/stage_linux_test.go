package files

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

const accessList = "system.posix_acl_access"

// sharing returns an access control list that lets one other user read and write, and the file's group do nothing.
func sharing(t *testing.T) []byte {
	t.Helper()
	type entry struct {
		Tag, Perm uint16
		ID        uint32
	}
	const version, nobody = 2, ^uint32(0)
	list, err := binary.Append(binary.LittleEndian.AppendUint32(nil, version), binary.LittleEndian,
		[]entry{{1, 6, nobody}, {2, 6, uint32(os.Getuid())}, {4, 0, nobody}, {16, 6, nobody}, {32, 0, nobody}})
	check(t, err)
	return list
}

func check(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, unix.ENOTSUP) {
		t.Skip("this file system has no access control lists")
	} else if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.json")
	check(t, os.WriteFile(path, []byte("old"), 0o640))
	return path
}

func replace(t *testing.T, path string) {
	t.Helper()
	staged, err := Stage(path, []byte("new"), 0o666)
	check(t, err)
	check(t, staged.Commit())
}

func attribute(path, name string) []byte {
	buf := make([]byte, 256)
	n, _ := unix.Getxattr(path, name, buf)
	return buf[:max(n, 0)]
}

func TestASaveKeepsTheAccessControlList(t *testing.T) {
	path := oldFile(t)
	check(t, unix.Setxattr(path, accessList, sharing(t), 0))
	check(t, unix.Setxattr(path, "user.note", []byte("kept"), 0))
	replace(t, path)
	got := attribute(path, accessList)
	if !bytes.Equal(got, sharing(t)) || string(attribute(path, "user.note")) != "kept" {
		t.Errorf("the list is %v, or the attribute is lost", got)
	}
}

func TestASaveInheritsNoListFromTheFolder(t *testing.T) {
	path := oldFile(t)
	check(t, unix.Setxattr(filepath.Dir(path), "system.posix_acl_default", sharing(t), 0))
	replace(t, path)
	got := attribute(path, accessList)
	if len(got) > 0 {
		t.Errorf("the file gained the list %v", got)
	}
}

func TestAHardLinkIsNotSplit(t *testing.T) {
	path := oldFile(t)
	check(t, os.Link(path, path+".other"))
	if _, err := Stage(path, []byte("new"), 0o666); err == nil || !strings.Contains(err.Error(), "hard link") {
		t.Errorf("got %v", err)
	}
}
