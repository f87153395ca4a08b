package jsontree

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"testing"
	"unicode/utf8"
)

func TestAnAddFollowsTheStyle(t *testing.T) {
	for name, c := range map[string][2]string{
		"minified":        {`{"l":["a"]}`, `{"l":["a","N"]}`},
		"one line":        {`{"l": ["a"]}`, `{"l": ["a", "N"]}`},
		"padded":          {`{ "l": [ "a", "b" ] }`, `{ "l": [ "a", "b", "N" ] }`},
		"padded, empty":   {`{ "l": [ ] }`, `{ "l": [ "N" ] }`},
		"a line each":     {"{\n  \"l\": [\n    \"a\"\n  ]\n}", "{\n  \"l\": [\n    \"a\",\n    \"N\"\n  ]\n}"},
		"after a gap":     {"{\"l\": [\n \"a\",\n\n \"b\"\n]}", "{\"l\": [\n \"a\",\n\n \"b\",\n \"N\"\n]}"},
		"leading commas":  {"{\"l\": [ 1\n , 2\n ]}", "{\"l\": [ 1\n , 2\n , \"N\"\n ]}"},
		"empty list":      {"{\n    \"l\": []\n}", "{\n    \"l\": [\n        \"N\"\n    ]\n}"},
		"open empty list": {"{\n  \"l\": [\n  ]\n}", "{\n  \"l\": [\n    \"N\"\n  ]\n}"},
		"tabs and CRLF":   {"{\r\n\t\"k\": 1\r\n}", "{\r\n\t\"k\": 1,\r\n\t\"l\": [\r\n\t\t\"N\"\r\n\t]\r\n}"},
		"beside one-line": {"{\n  \"k\" : [1]\n}", "{\n  \"k\" : [1],\n  \"l\" : [\"N\"]\n}"},
		"blank":           {"\r\n", "{\r\n  \"l\": [\r\n    \"N\"\r\n  ]\r\n}\r\n"},
	} {
		root := Literal(c[0])
		list, err := root.Ensure(Array, "l")
		if err != nil {
			t.Fatal(err)
		}
		list.Append(Quote("N"))
		if got := string(root.Bytes()); got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}

func TestRemoveKeepsTheLayout(t *testing.T) {
	for before, want := range map[string]string{
		`["X", 1]`:                      `[1]`,
		`[1, "X"]`:                      `[1]`,
		"[\n  \"X\"\n]":                 `[]`,
		"[\r\n  1,\r\n  \"X\"\r\n]":     "[\r\n  1\r\n]",
		"[\n  1,\n\n  \"X\",\n  2\n]":   "[\n  1,\n\n  2\n]",
		"[\n  1,\n  \"X\",\n\n  2\n]":   "[\n  1,\n\n  2\n]",
		"[\n  1, 2,\n  \"X\", 3, 4\n]":  "[\n  1, 2,\n  3, 4\n]",
		`[["X"], "\u0058", {"X": "X"}]`: `[["X"], {"X": "X"}]`,
	} {
		root := Literal(before)
		root.Nth("X", 0).Remove()
		if got := string(root.Bytes()); got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}

func TestPruneNeverUncoversADuplicate(t *testing.T) {
	const text = `{"a": [1], "a": []}`
	root := Literal(text)
	if root.Find("a").Prune(); string(root.Bytes()) != text {
		t.Errorf("got %s", root.Bytes())
	}
}

func TestRevert(t *testing.T) {
	const refused = "refused"
	for name, c := range map[string]struct{ before, after, now, want string }{
		"an add":             {`{"l":[1]}`, `{"l":[1,2]}`, `{"l":[0,2,1]}`, `{"l":[0,1]}`},
		"an add, gone":       {`{"l":[1]}`, `{"l":[1,2]}`, `{"k":0}`, `{"k":0}`},
		"removals":           {`{"l":[1,2,3,4]}`, `{"l":[3]}`, `{"l":[9,3,8]}`, `{"l":[1,2,9,3,4,8]}`},
		"a removal, back":    {`{"l":[1,2]}`, `{"l":[1]}`, `{"l":[2,1]}`, `{"l":[2,1]}`},
		"a removed twin":     {`{"l":[1,2,1]}`, `{"l":[1,2]}`, `{"l":[1,2,3]}`, `{"l":[1,2,1,3]}`},
		"a list, since gone": {`{"l":[1]}`, `{"l":[]}`, `{"k":0}`, `{"k":0,"l":[1]}`},
		"a replacement":      {`{"l":[1,2]}`, `{"l":[7,2]}`, `{"l":[7,2,3]}`, `{"l":[1,2,3]}`},
		"new containers":     {`{}`, `{"o":{"l":[1]}}`, `{"k":0,"o":{"l":[1]}}`, `{"k":0}`},
		"new, since shared":  {`{}`, `{"o":{"l":[1]}}`, `{"o":{"l":[1],"k":0}}`, `{"o":{"k":0}}`},
		"a deleted object":   {`{"o":{"l":[1]}}`, `{}`, `{"o":{"l":[2]}}`, `{"o":{"l":[1,2]}}`},
		"a value":            {`{"v":"a"}`, `{"v":"b"}`, `{"k":0,"v":"\u0062"}`, `{"k":0,"v":"a"}`},
		"reordered keys":     {`{"l":[]}`, `{"l":[{"a":1,"b":2}]}`, `{"l":[{"b":2,"a":1}]}`, `{"l":[]}`},
		"a third value":      {`{"v":1}`, `{"v":2}`, `{"v":3}`, refused},
		"another type":       {`{"l":[]}`, `{"l":[1]}`, `{"l":{}}`, refused},
		"an edited element":  {`{"l":[]}`, `{"l":[{"a":1}]}`, `{"l":[{"a":1,"b":2}]}`, refused},
	} {
		now, got := Literal(c.now), refused
		if now.Revert(Literal(c.before), Literal(c.after)) == nil {
			got = string(now.Bytes())
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// repairs maps broken text to its repair, or to "" where none is certain.
var repairs = map[string]string{
	"[1,\n]":                            "[1\n]",
	"{\"a\": [1,],}":                    `{"a": [1]}`,
	"[\r\n  // one\r\n  1 // two\r\n]":  "[\r\n  1\r\n]",
	"[1, /* a\n b */ 2, # c\n]":         "[1, 2\n]",
	"[\"http://a/*b*/#c,]\",]":          `["http://a/*b*/#c,]"]`,
	"[\n  \"a\"\n\n  \"b\"\n]":          "[\n  \"a\",\n\n  \"b\"\n]",
	"{\"a\": {} // c\n \"b\": 1}":       "{\"a\": {},\n \"b\": 1}",
	`["a" "b"]`:                         "",
	"[1/**/2]":                          "",
	"{\"a\"\n\"b\"}":                    "",
	"[1,,2]":                            "",
	"{}\n{}":                            "",
	"[1 /* open":                        "",
	"[\"open\n]":                        "",
	"[\n<<<<<<< ours\n1\n=======\n2\n]": "",
}

func TestRepair(t *testing.T) {
	for text, want := range repairs {
		if got, ok := Repair([]byte(text)); ok != (want != "") || ok && string(got) != want {
			t.Errorf("Repair(%q) = %q, %v, want %q", text, got, ok, want)
		}
	}
}

func FuzzEdit(f *testing.F) {
	for text := range repairs {
		f.Add([]byte(`{"p": {"l": `+text+"}}"), "Bash(a && \"b\")", 1)
	}
	f.Add([]byte("{\r\n\t\"p\":{\"l\":1,\"l\":[ \"\xe9\"\n,2\n]}}"), "é\x00", 0)
	f.Fuzz(func(t *testing.T, original []byte, rule string, index int) {
		text, ok := Repair(original)
		if json.Valid(original) && !bytes.Equal(text, original) {
			t.Fatalf("valid text was repaired to %q", text)
		}
		if ok && utf8.ValidString(rule) && index >= 0 {
			checkEdit(t, text, rule, index)
		}
	})
}

func checkEdit(t *testing.T, text []byte, rule string, index int) {
	root, err := Parse(text)
	if err != nil || !bytes.Equal(root.Bytes(), text) {
		t.Fatalf("parsing gave %v", err)
	}
	if root.Kind() != Object {
		return
	}
	list, err := root.Ensure(Array, "p", "l")
	if err != nil {
		return
	}
	count := len(list.Children())
	index %= count + 1
	list.Insert(index, Quote(rule))
	after := root.Bytes()
	if got := listOf(t, after); len(got) != count+1 || got[index] != rule {
		t.Fatalf("the list is %q in %q", got, after)
	}

	removed := Literal(string(after))
	removed.Find("p", "l").Children()[index].Remove()
	if got := removed.Bytes(); !json.Valid(got) || count > 0 && !bytes.Equal(got, text) {
		t.Fatalf("removing from %q gave %q", after, got)
	}
	err = root.Revert(Literal(string(text)), Literal(string(after)))
	if left := root.Find("p", "l").Children(); err != nil || len(left) != count || !json.Valid(root.Bytes()) {
		t.Fatalf("reverting gave %q, %v", root.Bytes(), err)
	}
}

// listOf reads p.l with the standard library, as a second opinion.
func listOf(t *testing.T, text []byte) []any {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var root map[string]any
	if err := decoder.Decode(&root); err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return root["p"].(map[string]any)["l"].([]any)
}

func TestANodeKnowsItsPlace(t *testing.T) {
	const text = " {\"a\" : [1, null],\n \"\\u0062\":false, \"a\": \"x\\\"\"} "
	root := Literal(text)
	var got []string
	for _, m := range root.Members() {
		got = append(got, m.Name(), text[m.KeyStart():m.End()], m.Kind().String())
		if m.Written() != text[m.Start():m.End()] {
			t.Errorf("%s is written as %s", m.Name(), m.Written())
		}
	}
	want := []string{
		"a", `"a" : [1, null]`, "an array", "b", `"\u0062":false`, "true or false", "a", `"a": "x\""`, "a string",
	}
	if !slices.Equal(got, want) || root.Find("a").Text() != `x"` || len(maps.Collect(root.Effective())) != 2 {
		t.Errorf("got %q", got)
	}
}
