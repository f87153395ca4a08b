package activity

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// ParseSince reads a moment before now: a length of time such as "90m", "1h30m" or "2 days", a local date with or
// without a time, an RFC 3339 time, "today", "yesterday", or the latest time that the clock showed, such as "18:30".
func ParseSince(text string, now time.Time) (time.Time, error) {
	word := strings.TrimSpace(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "ago"))
	if days, ok := map[string]int{"today": 0, "yesterday": -1}[word]; ok {
		return dayStart(now, days), nil
	}
	if length, ok := parseLength(word); ok {
		return now.Add(-length), nil
	}
	if clock, err := time.Parse("15:04", word); err == nil {
		t := time.Date(now.Year(), now.Month(), now.Day(), clock.Hour(), clock.Minute(), 0, 0, now.Location())
		if t.After(now) {
			t = t.AddDate(0, 0, -1)
		}
		return t, nil
	}
	stamp := strings.Replace(strings.ToUpper(word), " ", "T", 1)
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, stamp, now.Location()); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time; write a length such as 90m, 1h or 7d, or a date such as %s", text,
		now.Format(time.DateOnly))
}

func parseLength(text string) (time.Duration, bool) {
	const day, longest = 24 * time.Hour, 100 * 365 * 24 * time.Hour
	units := map[string]time.Duration{
		"s": time.Second, "sec": time.Second, "second": time.Second, "m": time.Minute, "min": time.Minute,
		"minute": time.Minute, "h": time.Hour, "hr": time.Hour, "hour": time.Hour, "d": day, "day": day,
		"w": 7 * day, "week": 7 * day,
	}
	term, sum := regexp.MustCompile(`^(\d+(?:\.\d+)?) *([a-z]+) *`), 0.0
	for {
		m := term.FindStringSubmatch(text)
		if m == nil {
			return 0, false
		}
		unit, known := units[m[2]]
		if singular := strings.TrimSuffix(m[2], "s"); !known && len(singular) > 1 {
			unit, known = units[singular]
		}
		count, err := strconv.ParseFloat(m[1], 64)
		sum, text = sum+count*float64(unit), text[len(m[0]):]
		if text == "" || !known || err != nil {
			return time.Duration(min(sum, float64(longest))), known && err == nil
		}
	}
}
