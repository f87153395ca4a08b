package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"permtui/model"
)

// Entry is one saved change.
type Entry struct {
	ID     int    `json:"-"`
	Status Status `json:"-"`
	// Damaged reports that the entry's file is corrupt, so that only its ID and Status are known.
	Damaged bool `json:"-"`
	// Err is a system error that kept the entry from being read this time. Only its ID is known.
	Err error `json:"-"`

	Time    time.Time `json:"time"`
	Summary string    `json:"summary"`
	// Project is the folder that the change's project and local files belong to.
	Project string `json:"project"`
	// Start is the start folder from which the change was made. It may have reached other projects' files.
	Start string `json:"start,omitempty"`
	// InstallsHooks reports that the change did nothing but install permtui's hooks.
	InstallsHooks bool `json:"installsHooks,omitempty"`
	// Final reports that the change deleted a secret, which has been taken out of Files.
	Final bool `json:"final,omitempty"`
	// Files are in the order in which they were written.
	Files []File `json:"files"`
	// Unchanged holds the paths that a change which was cut short did not reach. They are not in Files.
	Unchanged []string `json:"unchanged,omitempty"`
}

func (e Entry) valid() bool {
	return len(e.Files) > 0 && !slices.ContainsFunc(e.Files, func(f File) bool { return !filepath.IsAbs(f.Path) })
}

// File is what a change did to one file.
type File struct {
	Scope    model.Scope `json:"scope"`
	Path     string      `json:"path"`
	RealPath string      `json:"realPath"`
	// NewFolder reports that the file's folder was made for it.
	NewFolder bool `json:"newFolder,omitempty"`
	// Before and After are the file's bytes. They are nil, rather than empty, where it is absent.
	Before []byte `json:"before"`
	After  []byte `json:"after"`
}

// Same reports whether two contents are equal. An absent file differs from an empty one.
func Same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// packedFile is a File on disk. Its After leaves out the Head bytes that start Before, and the Tail bytes that end it.
type packedFile struct {
	plainFile
	Head int `json:"head"`
	Tail int `json:"tail"`
}

// plainFile is File without its JSON methods.
type plainFile File

// MarshalJSON implements json.Marshaler.
func (f File) MarshalJSON() ([]byte, error) {
	p := packedFile{plainFile: plainFile(f)}
	common := min(len(f.Before), len(f.After))
	for p.Head < common && f.Before[p.Head] == f.After[p.Head] {
		p.Head++
	}
	for p.Head+p.Tail < common && f.Before[len(f.Before)-1-p.Tail] == f.After[len(f.After)-1-p.Tail] {
		p.Tail++
	}
	p.After = f.After[p.Head : len(f.After)-p.Tail]
	return json.Marshal(p)
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *File) UnmarshalJSON(data []byte) error {
	var p packedFile
	if err := json.Unmarshal(data, &p); err != nil {
		return err
	}
	if p.Head < 0 || p.Tail < 0 || p.Head > len(p.Before)-p.Tail {
		return errors.New("the entry keeps more bytes than the file had")
	}
	if p.Head+p.Tail > 0 {
		p.After = slices.Concat(p.Before[:p.Head], p.After, p.Before[len(p.Before)-p.Tail:])
	}
	*f = File(p.plainFile)
	return nil
}
