package activity

import (
	"testing"
	"time"
)

func TestATimeOfDayIsTheLatestOne(t *testing.T) {
	now := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{"8:15": "2026-03-01 08:15:00", "18:30": "2026-02-28 18:30:00"} {
		if got, err := ParseSince(text, now); err != nil || got.Format(time.DateTime) != want {
			t.Errorf("ParseSince(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
}
