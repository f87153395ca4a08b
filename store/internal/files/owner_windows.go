package files

import (
	"io/fs"
	"os"
)

// Foreign is false: nothing that permtui does on Windows depends on a file's owner.
func Foreign(string) bool { return false }

func identity(fs.FileInfo) uint64 { return 0 }

// keepOwner does nothing: a new file inherits its folder's access rights.
func keepOwner(*os.File, fs.FileInfo) {}
