package files

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// Foreign is false: nothing that permtui does on Windows depends on a file's owner.
func Foreign(string) bool { return false }

// spareDescriptors is 0, since Windows cannot lock a folder.
func spareDescriptors() uint64 { return 0 }

func identity(fs.FileInfo) uint64 { return 0 }

func hardLinks(path string, _ fs.FileInfo) uint64 {
	f, err := Open(path)
	if err != nil {
		return 1
	}
	defer f.Close()
	var info windows.ByHandleFileInformation
	_ = windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &info) // A file system that cannot count has no links.
	return uint64(info.NumberOfLinks)
}

// keepAccess gives f the access control list of the file at path.
func keepAccess(f *os.File, path string, _ fs.FileInfo) error {
	old, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if errors.Is(err, windows.ERROR_NOT_SUPPORTED) {
		return nil
	} else if err != nil {
		return err
	}
	list, _, err := old.DACL()
	if errors.Is(err, windows.ERROR_OBJECT_NOT_FOUND) {
		return nil
	} else if err != nil {
		return err
	}
	var what windows.SECURITY_INFORMATION = windows.UNPROTECTED_DACL_SECURITY_INFORMATION
	if control, _, _ := old.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		what = windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	what |= windows.DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(f.Name(), windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
}
