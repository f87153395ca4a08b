package trust

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permtui/model"
)

func TestSkim(t *testing.T) {
	// The escapes of this string straddle the end of the reader's buffer.
	long := `"` + strings.Repeat(`\\\"`, 40_000) + `"`
	trusted := []string{
		`{"projects": {"/é": {"hasTrustDialogAccepted": true}}}`,
		"\ufeff{\r\n\t\"projects\" : {\"\\/\\u00e9\" : {\"hasTrustDialogAccepted\" : true}}}",
		`{"projects": {"/x": {"hasTrustDialogAccepted": false}, "/é": {"l": [1, {}], "hasTrustDialogAccepted": true}}}`,
		`{"a": "}\"{\\", "b": [{"projects": 1}, 2], "projects": {"/é": {"hasTrustDialogAccepted": true}}}`,
		`{"a":` + long + `, "b": ` + long + `,"projects": {"/é": {"hasTrustDialogAccepted": true}}}`,
	}
	untrusted := []string{
		`{"projects": {"/é": {"hasTrustDialogAccepted": false, "other": true}}}`,
		`{"projects": {"/é": {"hasTrustDialogAccepted": "true"}}}`,
		`{"projects": {"/é": {"hasTrustDialogAccepted": [true]}}}`,
		`{"projects": {"/é": {"in": {"hasTrustDialogAccepted": true}}}}`,
		`{"projects": {"/é": {}, "/x": {"hasTrustDialogAccepted": true}}}`,
		`{"projects": {"/é/sub": {"hasTrustDialogAccepted": true}, "/": {"hasTrustDialogAccepted": true}}}`,
		`{"projects": {}, "q": {"/é": {"hasTrustDialogAccepted": true}}}`,
		`{"q": {"projects": {"/é": {"hasTrustDialogAccepted": true}}}}`,
		`]]}, "projects": true`,
		`{"projects": {"/é": {"ok`,
	}
	for _, text := range slices.Concat(trusted, untrusted) {
		if got := skim(strings.NewReader(text), model.Linux).trusted["/é"]; got != slices.Contains(trusted, text) {
			t.Errorf("%.80s: got %v", text, got)
		}
	}
}

func BenchmarkSkim(b *testing.B) {
	project := `"/home/u/code": {"history": [{"display": "` + strings.Repeat("a prompt ", 20) + `", "n": 12}]},` + "\n"
	text := `{"projects": {` + strings.Repeat(project, 40_000) + `"/last": {"hasTrustDialogAccepted": true}}}`
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if !skim(strings.NewReader(text), model.Linux).trusted["/last"] {
			b.Fatal("not found")
		}
	}
}

func TestSkimKeepsOnlyTheNamesOfServers(t *testing.T) {
	got := skim(strings.NewReader(`{"mcpServers": {"a": {"env": {"KEY": "secret"}}}, "other": {"mcpServers": {"x": 1}},
		"projects": {"/p": {"mcpServers": {"b": {"headers": {"c": "d"}}}, "more": {"y": 1}}}}`), model.Linux)
	if want := []string{"a", "b"}; !slices.Equal(got.servers, want) {
		t.Errorf("got %q, want %q", got.servers, want)
	}
}

func TestSpellingsOfOneFolderShareItsTrust(t *testing.T) {
	file := filepath.Join(t.TempDir(), ".claude.json")
	text := `{"projects": {"c:/shop": {"hasTrustDialogAccepted": true}, "C:/shop": {"hasTrustDialogAccepted": false}}}`
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r := &Record{File: file, System: model.Windows}
	accepted := func(r *Record, folder string) bool {
		ok, err := r.Accepted(folder)
		return ok && err == nil
	}
	folders, _ := r.Folders()
	if !accepted(r, `C:\shop`) || accepted(r, `D:\shop`) || !slices.Equal(folders, []string{`c:\shop`}) {
		t.Errorf("got %+v", r.names)
	}
	if r := (&Record{File: file, System: model.Linux}); accepted(r, "C:/shop") {
		t.Error("Linux ignores case")
	}
}
