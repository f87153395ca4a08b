package activity

import (
	"cmp"
	"strings"

	"permtui/model/denial"
	"permtui/model/inspect"
)

// Row is a call together with what permtui works out about it.
type Row struct {
	*Call
	*Explanation
}

// Explanation is worked out from the settings and the disk as they are today. Equal calls share one, so it must not be
// changed.
type Explanation struct {
	// Where names the call's project.
	Where  denial.Where
	Report inspect.Report
	Guess  Guess
}

// Guess is what today's settings make likely where the transcript does not say. It may be wrong: the settings can have
// changed since, and a session has rules of its own. The zero Guess says nothing.
type Guess struct {
	// By is the likely cause if the recorded one is Unknown, and otherwise the recorded one.
	By By
	// Rules holds the rules or kinds that would allow the call today, or make it ask.
	Rules []string
}

// Phrase returns the guess as in "likely Bash(npm test *)". It is empty for the zero Guess.
func (g Guess) Phrase() string {
	if g.By == "" {
		return ""
	}
	return "likely " + cmp.Or(strings.Join(g.Rules, ", "), string(g.By))
}

// Cause says in a word or two what let the call run, or that it did not run. A guess is marked as one.
func (r Row) Cause() string {
	switch {
	case r.Refused():
		return "refused"
	case r.Outcome == Denied:
		return "blocked"
	case r.AllowedKinds != "":
		return r.AllowedKinds
	case r.By == Hook && r.Guess.By == Hook:
		return r.Guess.Phrase()
	case r.By != Unknown:
		return string(r.By)
	case r.Guess.By != "":
		return "likely " + string(r.Guess.By)
	case r.Gap == NotNeeded:
		return "none needed"
	case r.Gap == NoResult:
		return "started"
	}
	return string(Unknown)
}

// Gist returns the call's subject for a list that has one line for each call. Of a command that has several lines,
// or whose risk comes late in its line, that is the part that matters most, with "…" for what is left out. mask is
// applied before anything is cut.
func (r Row) Gist(mask func(string) string) string {
	const latestVisibleStart, longest = 40, 300
	subject := r.Subject()
	gist := mask(subject)
	main := r.Report.Main()
	hidden := strings.Contains(subject, "\n") || main.Start > latestVisibleStart && !main.IsEveryday()
	if hidden && main.End > 0 && main.End <= len(subject) {
		// Only the rest of the line may show that a word of the part is a secret. The line then stays whole.
		if part := mask(subject[main.Start:main.End]); strings.Contains(gist, part) {
			gist = ellipsis(subject[:main.Start], "… ") + part + ellipsis(subject[main.End:], " …")
		}
	}
	if strings.Contains(gist, "\n") {
		gist = strings.Join(strings.Fields(strings.ReplaceAll(gist, "\\\n", " ")), " ")
	}
	if len(gist) > longest {
		gist = strings.ToValidUTF8(gist[:longest], "") + " …"
	}
	return gist
}

// ellipsis returns the mark for some text that is left out, unless that is blank.
func ellipsis(omitted, mark string) string {
	if strings.TrimSpace(omitted) == "" {
		return ""
	}
	return mark
}
