package decide

import "testing"

func TestADriveIsWrittenAsRulesWriteIt(t *testing.T) {
	if got := posix(`D:\Data\notes`); got != "/d/Data/notes" {
		t.Errorf("got %q", got)
	}
}
