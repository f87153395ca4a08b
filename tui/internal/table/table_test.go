package table_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func newTable(names ...string) *table.Table[string] {
	standard, _ := keys.New(nil)
	t := table.New(&ui.View{Theme: theme.New(theme.None, io.Discard), Keys: standard}, table.Content[string]{
		Columns: []table.Column{{Title: "Name"}, {Title: "Note", Optional: true}, {Title: "N", Right: true}},
		Detail:  func(string, *text.Doc) {},
	})
	t.SetRows(rows(names...))
	return t
}

func rows(names ...string) []table.Row[string] {
	all := []table.Row[string]{table.Section[string]("All")}
	for _, name := range names {
		all = append(all, table.Row[string]{
			Key: name, Item: name, Cells: []table.Cell{{Text: name}, {Text: "a long note on it"}, {Text: "7"}},
		})
	}
	return all
}

func TestSelectionAndMarksFollowTheirRows(t *testing.T) {
	list := newTable("a", "b", "c")
	if list.Key() != "a" {
		t.Errorf("%q is selected, want the first row that is no heading", list.Key())
	}
	list.ToggleMark()
	list.SetRows(rows("new", "c", "b", "a"))
	if list.Key() != "b" || !slices.Equal(list.Marked(), []string{"a"}) {
		t.Errorf("%q is selected and %q marked", list.Key(), list.Marked())
	}
	list.Deselect()
	list.SetRows(rows("x"))
	if list.Key() != "" || list.Marked() != nil {
		t.Errorf("%q is selected and %q marked", list.Key(), list.Marked())
	}
}

func TestEveryLineFitsAndAnOptionalColumnGoesFirst(t *testing.T) {
	list := newTable("日本語のとても長い名前 and more text", "b\x1b[31m")
	for _, width := range []int{28, 48, 80, 200} {
		lines := list.Draw(width, 12).Lines
		all := strings.Join(lines, "\n")
		if len(lines) != 12 || strings.Contains(all, "\x1b[31m") || strings.Contains(all, "Note") != (width > 28) {
			t.Errorf("at %d columns:\n%s", width, all)
		}
		for _, line := range lines {
			if ansi.StringWidth(line) > width {
				t.Errorf("at %d columns: %q", width, line)
			}
		}
	}
}

func TestAShortListOfLongRowsKeepsTheWholeWidth(t *testing.T) {
	long := strings.Repeat("x", 140)
	drawn := strings.Join(newTable(long).Draw(200, 40).Lines, "\n")
	if !strings.Contains(drawn, long) || strings.Contains(drawn, "│") {
		t.Errorf("the row is cut for a detail beside it:\n%s", drawn)
	}
	if drawn := strings.Join(newTable("short").Draw(200, 40).Lines, "\n"); !strings.Contains(drawn, "│") {
		t.Errorf("the detail is not beside a narrow list:\n%s", drawn)
	}
}

func TestFoldsCountAsRows(t *testing.T) {
	all := []table.Row[string]{table.Command("Add", "")}
	for name := range strings.SplitSeq("abcdefghijklmnopqrst", "") {
		all = append(all, table.Fold(table.Command(name, ""), rows(name)[1:])...)
	}
	list := newTable()
	list.SetRows(all)
	if drawn := strings.Join(list.Draw(80, 12).Lines, "\n"); !strings.Contains(drawn, " 20 rows ") {
		t.Errorf("want 20 rows:\n%s", drawn)
	}
}
