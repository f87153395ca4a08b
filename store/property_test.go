package store

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"permtui/model"
)

// checkSeeded runs a property with a fixed seed, unless -rapid.seed gives another.
func checkSeeded(t *testing.T, property func(*rapid.T)) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

var drawText = rapid.SampledFrom([]string{
	"A", "B", "Bash(a && b)", `Read("\x")`, "日本語", "\x1b[31m\u202e", "", "$defaults",
})

// bystanders are members that no edit concerns, written as no encoder would write them.
var bystanders = []string{`"z\u0065ta" :  1.50e+1`, "\"latin\":\"caf\xe9\\/\"", `"env":{ "allow" : [ "A" ,"B" ] }`}

// drawFile draws a valid settings file in one of many styles.
func drawFile(t *rapid.T) string {
	settings := map[string]any{"zz": 0}
	for _, l := range model.Lists() {
		if rapid.Bool().Draw(t, "has "+string(l)) {
			section, path := settings, l.Path()
			for _, name := range path[:len(path)-1] {
				if section[name] == nil {
					section[name] = map[string]any{}
				}
				section = section[name].(map[string]any)
			}
			section[path[len(path)-1]] = append([]string{}, rapid.SliceOfN(drawText, 0, 4).Draw(t, string(l))...)
		}
	}
	data, _ := json.Marshal(settings)
	if indent := rapid.SampledFrom([]string{"", "  ", "    ", "\t"}).Draw(t, "indent"); indent != "" {
		data, _ = json.MarshalIndent(settings, "", indent)
	}
	if rapid.Bool().Draw(t, "crlf") {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	return strings.Replace(string(data), `"zz"`, strings.Join(bystanders, ",")+`,"zz"`, 1)
}

func drawEdit(t *rapid.T) model.Edit {
	e := model.Edit{
		Scope: rapid.SampledFrom([]model.Scope{model.User, model.Local}).Draw(t, "scope"),
		Op: rapid.SampledFrom([]model.Op{
			model.OpAdd, model.OpPrepend, model.OpRemove, model.OpReplace, model.OpSet, model.OpUnset, model.OpResetAutoMode,
		}).Draw(t, "op"),
	}
	if e.Op == model.OpSet || e.Op == model.OpUnset {
		e.Key = rapid.SampledFrom(model.Keys()).Draw(t, "key")
		e.Text = rapid.SampledFrom(e.Key.Choices()).Draw(t, "value")
		return e
	}
	e.List = rapid.SampledFrom(model.Lists()).Draw(t, "list")
	e.Text, e.NewText, e.Nth = drawText.Draw(t, "text"), drawText.Draw(t, "new"), rapid.IntRange(0, 2).Draw(t, "nth")
	return e
}

// contents is what the files say, without the places.
func contents(s *model.Settings) map[string]string {
	all := map[string]string{}
	for _, f := range s.Files {
		for _, e := range f.Entries {
			all[fmt.Sprint(f.Scope, " ", e.List)] += fmt.Sprintf("%q ", e.Text)
		}
		for _, v := range f.Values {
			all[fmt.Sprint(f.Scope, " ", v.Key)] = v.Text
		}
	}
	return all
}

func TestEditsMatchTheModelTouchNothingElseAndUndo(t *testing.T) {
	r := newRig(t)
	checkSeeded(t, func(t *rapid.T) {
		r.ok(os.RemoveAll(r.StateDir()))
		r.Write(model.User, drawFile(t))
		r.Write(model.Local, drawFile(t))
		both := func() string { return r.Read(model.User) + r.Read(model.Local) }
		var history []string
		for _, edits := range rapid.SliceOfN(rapid.SliceOfN(rapid.Custom(drawEdit), 1, 3), 1, 5).Draw(t, "changes") {
			before, want := both(), contents(r.Load().With(editing(edits...)))
			plan, err := r.Save(editing(edits...))
			if err != nil && strings.Contains(err.Error(), "no longer there") && both() == before {
				continue
			}
			if got := contents(r.Load()); err != nil || !maps.Equal(got, want) {
				t.Fatalf("saved %v (%v), want %v", got, err, want)
			}
			checkBytes(t, edits, before, both())
			if len(plan.Files) > 0 {
				history = append(history, before)
			}
		}
		for _, want := range slices.Backward(history) {
			if r.undo(); both() != want {
				t.Fatalf("undo gave %q, want %q", both(), want)
			}
		}
	})
}

func checkBytes(t *rapid.T, edits []model.Edit, before, after string) {
	only := func(ops ...model.Op) bool {
		return !slices.ContainsFunc(edits, func(e model.Edit) bool { return !slices.Contains(ops, e.Op) })
	}
	switch {
	case strings.Count(after, strings.Join(bystanders, ",")) != 2:
		t.Fatalf("other members changed: %q", after)
	case only(model.OpAdd, model.OpPrepend) && !isSubsequence(before, after):
		t.Fatalf("adding did more than insert bytes: %q", after)
	case only(model.OpRemove, model.OpUnset, model.OpResetAutoMode) && !isSubsequence(after, before):
		t.Fatalf("removing did more than delete bytes: %q", after)
	}
}
