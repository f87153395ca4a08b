package trust

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestSkim(t *testing.T) {
	// The escapes of this string straddle the end of the reader's buffer.
	long := `"` + strings.Repeat(`\\\"`, 40_000) + `"`
	for text, want := range map[string]bool{
		`{"p": {"/é": {"ok": true}}}`:                                     true,
		"\ufeff{\r\n\t\"p\" : {\"\\/\\u00e9\" : {\"ok\" : true}}}":        true,
		`{"p": {"/x": {"ok": false}, "/é": {"l": [1, {}], "ok": true}}}`:  true,
		`{"a": "}\"{\\", "b": [{"p": 1}, 2], "p": {"/é": {"ok": true}}}`:  true,
		`{"a":` + long + `, "b": ` + long + `,"p": {"/é": {"ok": true}}}`: true,
		`{"p": {"/é": {"ok": false, "other": true}}}`:                     false,
		`{"p": {"/é": {"ok": "true"}}}`:                                   false,
		`{"p": {"/é": {"ok": [true]}}}`:                                   false,
		`{"p": {"/é": {"in": {"ok": true}}}}`:                             false,
		`{"p": {"/é": {}, "/x": {"ok": true}}}`:                           false,
		`{"p": {"/é/sub": {"ok": true}, "/": {"ok": true}}}`:              false,
		`{"p": {}, "q": {"/é": {"ok": true}}}`:                            false,
		`{"q": {"p": {"/é": {"ok": true}}}}`:                              false,
		`]]}, "p": true`:                                                  false,
		`{"p": {"/é": {"ok`:                                               false,
	} {
		if got := skim(strings.NewReader(text), "p", "ok")[filepath.FromSlash("/é")]; got != want {
			t.Errorf("%.80s: got %v", text, got)
		}
	}
}

func BenchmarkSkim(b *testing.B) {
	project := `"/home/u/code": {"history": [{"display": "` + strings.Repeat("a prompt ", 20) + `", "n": 12}]},` + "\n"
	text := `{"projects": {` + strings.Repeat(project, 40_000) + `"/last": {"ok": true}}}`
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if !skim(strings.NewReader(text), "projects", "ok")[filepath.FromSlash("/last")] {
			b.Fatal("not found")
		}
	}
}
