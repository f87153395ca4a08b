package display_test

import (
	"testing"
	"time"

	"permtui/model/display"
)

func TestWords(t *testing.T) {
	now := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	ago := func(d time.Duration) string { return display.Ago(now.Add(-d), now) }
	for _, c := range [][2]string{
		{display.Number(999), "999"},
		{display.Number(1234567), "1,234,567"},
		{display.Number(-123456), "-123,456"},
		{display.Count(1, "entry"), "1 entry"},
		{display.Count(0, "entry"), "0 entries"},
		{display.Count(2, "match"), "2 matches"},
		{display.Count(1042, "rule"), "1,042 rules"},
		{ago(-time.Hour), "just now"},
		{ago(time.Minute), "1 minute ago"},
		{ago(47 * time.Hour), "47 hours ago"},
		{ago(72 * time.Hour), "3 days ago"},
		{display.Sentence(""), ""},
		{display.Sentence("échec"), "Échec."},
		{display.Sentence("is it?"), "Is it?"},
		{display.Sentence("defaultMode is unset"), "defaultMode is unset."},
		{display.Sentence("permtui waits."), "permtui waits."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
