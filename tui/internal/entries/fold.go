package entries

import (
	"maps"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/model/secret"
	"permtui/model/tidy"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// A list of more than longList rules is grouped by program into folds, which are collapsible groups of rows. A program
// with fewer than smallestFold rules gets no fold.
const longList, smallestFold = 40, 3

const otherPrograms = "Other programs"

// Arrange returns the rows of some rules in an order. A long list has a fold for each program, and in a short one each
// MCP server has a heading. rows[i] is the row of rules[i]. The item of a fold's head is the zero value.
func Arrange[T any](v *ui.View, rules []model.Entry, rows []table.Row[T], o Order) []table.Row[T] {
	positions := InOrder(v, rules, o)
	if len(rules) > longList {
		return byProgram(v, rules, rows, positions, o == FileOrder)
	}
	var arranged []table.Row[T]
	byServer := map[string][]table.Row[T]{}
	for _, i := range positions {
		if server := model.ServerOf(rules[i].Text); server != "" {
			byServer[server] = append(byServer[server], rows[i])
		} else {
			arranged = append(arranged, rows[i])
		}
	}
	for _, server := range slices.Sorted(maps.Keys(byServer)) {
		arranged = append(append(arranged, table.Section[T]("MCP server "+server)), byServer[server]...)
	}
	return arranged
}

// byProgram groups rows into a fold for each program. A fold goes where its first member was, unless largestFirst is
// set. In that case the remaining rules also share a last fold, if they would make a long list themselves.
func byProgram[T any](
	v *ui.View, rules []model.Entry, rows []table.Row[T], positions []int, largestFirst bool,
) (arranged []table.Row[T]) {
	programs, members := make([]string, len(rules)), map[string][]int{}
	for _, i := range positions {
		programs[i] = tidy.Program(rules[i].Text)
		members[programs[i]] = append(members[programs[i]], i)
	}
	size := func(i int) int {
		if n := len(members[programs[i]]); programs[i] != "" && n >= smallestFold {
			return n
		}
		return 0
	}
	if largestFirst {
		slices.SortStableFunc(positions, func(a, b int) int { return size(b) - size(a) })
		loose := slices.DeleteFunc(slices.Clone(positions), func(i int) bool { return size(i) > 0 })
		if len(loose) > longList {
			members[otherPrograms] = loose
			for _, i := range loose {
				programs[i] = otherPrograms
			}
		}
	}
	for _, i := range positions {
		group := members[programs[i]]
		if size(i) == 0 {
			arranged = append(arranged, rows[i])
		} else if group[0] == i {
			head := foldHead[T](v, programs[i], pick(rules, group))
			arranged = append(arranged, table.Fold(head, pick(rows, group))...)
		}
	}
	return arranged
}

func pick[T any](all []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, at := range positions {
		picked[i] = all[at]
	}
	return picked
}

// foldHead counts a fold's rules and their problems, so that folding hides no warning.
func foldHead[T any](v *ui.View, program string, rules []model.Entry) table.Row[T] {
	scope, bySeverity, uses := rules[0].Scope, map[lint.Severity]int{}, 0
	for _, e := range rules {
		if e.Scope != scope {
			scope = ""
		}
		if findings := v.FindingsOf[ui.EntryKey(e)]; len(findings) > 0 && findings[0].Severity != lint.Note {
			bySeverity[findings[0].Severity]++
		}
		if v.Uses != nil {
			uses += v.Uses.Of(e).Matches
		}
	}
	status := table.Cell{Tone: theme.Faint}
	if len(bySeverity) > 0 {
		status.Tone = look.SeverityTone(lint.Warning)
		if bySeverity[lint.Error] > 0 {
			status.Tone = look.SeverityTone(lint.Error)
		}
		status.Text = text.Sign(status.Tone) + " " + lint.Tally(bySeverity)
	} else if uses > 0 {
		status.Text = display.Count(uses, "use")
	}
	name := table.Of(text.In(theme.Strong, program), text.In(theme.Faint, " "+display.Count(len(rules), "rule")))
	return table.Row[T]{
		Key: "\x00fold " + program, Command: true, Cells: []table.Cell{name, table.Of(look.Scope(scope)), status},
	}
}

// DescribeFold lists the rules of a fold.
func DescribeFold(rules []*model.Entry, d *text.Doc) {
	const mostShown = 200
	for _, e := range rules[:min(len(rules), mostShown)] {
		d.Row(look.Rule(secret.Mask(e.Text))...)
	}
	if rest := len(rules) - mostShown; rest > 0 {
		d.Say(theme.Faint, "and "+display.Number(rest)+" more")
	}
}
