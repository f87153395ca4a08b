package rule

import "testing"

func TestADriveIsWrittenAsRulesWriteIt(t *testing.T) {
	if got := Posix(`D:\Data\notes`); got != "/d/Data/notes" {
		t.Errorf("got %q", got)
	}
}
