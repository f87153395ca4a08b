package activity

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/internal/catalogue"
	"permtui/model/internal/pattern"
	"permtui/model/internal/shell"
	"permtui/model/secret"
)

// Summary says how often the user was asked in a period, and for what. Set Since, and then Add the calls.
type Summary struct {
	Since time.Time
	// Calls counts those that ran. Asked counts the prompts, of which Refused were answered with no.
	Calls, Asked, Refused int
	// Unrecorded counts the calls of which the transcript does not say whether they asked.
	Unrecorded int
	// Topics counts the prompts by the Topic of their call.
	Topics map[string]int
}

// Share is how many things have one name.
type Share struct {
	Name  string
	Count int
}

// Shares turns counts into a list, the commonest first.
func Shares(counts map[string]int) []Share {
	var shares []Share
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		shares = append(shares, Share{name, counts[name]})
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return b.Count - a.Count })
	return shares
}

// WeekStart returns the start of the seven days that end with today.
func WeekStart(now time.Time) time.Time { return dayStart(now, -6) }

func dayStart(t time.Time, days int) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day()+days, 0, 0, 0, 0, t.Location())
}

// Add counts a call, unless it is from before the period or was denied without a prompt.
func (s *Summary) Add(c *Call) {
	switch {
	case c.Time().Before(s.Since):
		return
	case c.Ran():
		s.Calls++
	case c.Refused():
		s.Refused++
	default:
		return
	}
	if c.Prompt != "" {
		if s.Topics == nil {
			s.Topics = map[string]int{}
		}
		s.Asked++
		s.Topics[Topic(c.Call)]++
	} else if c.By == Unknown && c.Gap == Unrecorded {
		s.Unrecorded++
	}
}

// Topic says what a call is for, in words that calls like it share: "git push", "WebFetch example.com" or "Edit". It
// holds no argument, and so no secret.
func Topic(call model.Call) string {
	switch call.Tool {
	case "WebFetch":
		return strings.TrimSpace(call.Tool + " " + pattern.Host(call.Subject()))
	case "Bash":
		parts := shell.Parse(call.Subject()).Parts
		if i := max(slices.IndexFunc(parts, changes), 0); i < len(parts) && len(parts[i].Command()) > 0 {
			return commandTopic(parts[i].Command())
		}
	}
	return call.Tool
}

func commandTopic(words []shell.Word) string {
	const longestProgram, longestSubcommand = 60, 16
	topic := secret.Mask(words[0].Value)
	if len(topic) > longestProgram {
		return "Bash"
	}
	program := catalogue.Find(words[0].Value)
	for i, w := range words[1:min(len(words), 3)] {
		isSubcommand := w.Raw != "" && len(w.Raw) <= longestSubcommand && w.Raw[0] != '-' &&
			strings.Trim(w.Raw, "abcdefghijklmnopqrstuvwxyz-:23") == ""
		if !isSubcommand || i == 1 && !slices.Contains([]string{"run", "exec", "compose"}, words[1].Raw) ||
			program == nil || !program.HasSubcommands() {
			break
		}
		topic += " " + w.Raw
	}
	return topic
}

// Headline answers how often the user was asked, as in "Asked 12 times in the last 7 days; 340 calls ran.".
// period says when, as in "in the last 7 days".
func (s Summary) Headline(period string) string {
	asked := "Asked " + display.Count(s.Asked, "time")
	switch {
	case s.Asked == 0 && s.Calls == 0:
		return "Nothing ran " + period + "."
	case s.Unrecorded > 0 && s.Asked == 0:
		asked = "No prompt is recorded"
	case s.Unrecorded > 0:
		asked = "Asked at least " + display.Count(s.Asked, "time")
	case s.Asked == 0:
		asked = "Never asked"
	}
	return fmt.Sprintf("%s %s; %s ran.", asked, period, display.Count(s.Calls, "call"))
}

// Caveat says what the count of prompts leaves out. It is empty if nothing.
func (s Summary) Caveat() string {
	if s.Unrecorded == 0 {
		return ""
	}
	return "For " + display.Count(s.Unrecorded, "call") + " the transcript does not say whether you were asked."
}

// Mostly names the commonest topics, as in "git push ×9, Edit ×4". It is empty if there was no prompt.
func (s Summary) Mostly(most int) string {
	var parts []string
	topics := Shares(s.Topics)
	for _, t := range topics[:min(most, len(topics))] {
		parts = append(parts, t.Name+" ×"+display.Number(t.Count))
	}
	return strings.Join(parts, ", ")
}
