package journal

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func statuses(t *testing.T, j Journal) (all []Status) {
	t.Helper()
	entries, err := j.Entries()
	check(t, err)
	for e := range entries {
		all = append(all, e.Status)
	}
	return all
}

func TestAFileKeepsItsBytes(t *testing.T) {
	contents := [][]byte{nil, {}, []byte("a"), []byte("aa"), []byte("a\xffa"), []byte("ba")}
	for _, before := range contents {
		for _, after := range contents {
			var got File
			data, err := json.Marshal(File{Before: before, After: after})
			check(t, err, json.Unmarshal(data, &got))
			if !Same(got.Before, before) || !Same(got.After, after) {
				t.Errorf("%#v to %#v comes back as %#v", before, after, got)
			}
		}
	}
}

func TestAnInterruptedEntryIsJudgedByItsFile(t *testing.T) {
	for _, c := range []struct {
		status Status
		text   string
		want   []Status
	}{
		{Pending, "old", nil},
		{Pending, "new", []Status{Done}},
		{Undoing, "old", []Status{Undone}},
		{Undoing, "new", []Status{Done}},
	} {
		j, path := Journal(t.TempDir()), filepath.Join(t.TempDir(), "settings.json")
		e := Entry{Files: []File{{Path: path, Before: []byte("old"), After: []byte("new")}}}
		check(t, j.Begin(&e), j.Mark(&e, c.status), os.WriteFile(path, []byte(c.text), 0o600))
		seen := statuses(t, j)
		check(t, j.Recover(), os.WriteFile(path, []byte("later"), 0o600))
		if settled := statuses(t, j); !slices.Equal(seen, c.want) || !slices.Equal(settled, c.want) {
			t.Errorf("%s with the %s file: %v, then %v, want %v", c.status, c.text, seen, settled, c.want)
		}
	}
}

func TestDamagedEntriesAreReported(t *testing.T) {
	for _, text := range []string{``, `{"files": [{}]}`, `{"files": [{"bef`, `{}`, `{"files": [{"head": 9}]}`} {
		for _, status := range []Status{Done, Pending} {
			j := Journal(t.TempDir())
			check(t, os.WriteFile(j.path(slot{1, status}), []byte(text), 0o600), j.Recover())
			entries, err := j.Entries()
			check(t, err)
			if got := slices.Collect(entries); len(got) != 1 || !got[0].Damaged || got[0].Status != Done {
				t.Errorf("%s, %s: got %+v", text, status, got)
			}
		}
	}
}

func TestTrim(t *testing.T) {
	for _, c := range []struct{ count, size, want int }{
		{MaxEntries + 2, 0, MaxEntries}, {5, MaxBytes / 3, 3}, {2, MaxBytes + 1, 1},
	} {
		j := Journal(t.TempDir())
		for id := 1; id <= c.count; id++ {
			path := j.path(slot{id, Done})
			check(t, os.WriteFile(path, nil, 0o600), os.Truncate(path, int64(c.size)))
		}
		j.Trim()
		if left, _ := j.slots(); len(left) != c.want || left[0].id != c.count {
			t.Errorf("of %d entries of %d bytes, %d are left, want the newest %d", c.count, c.size, len(left), c.want)
		}
	}
}
