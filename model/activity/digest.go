package activity

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"permtui/model/denial"
	"permtui/model/kind"
)

// Digest sums up what one session did in a period.
type Digest struct {
	// Session has the requests of the period, after the one that the session was working on when the period began.
	Session
	Where denial.Where
	// Calls counts those that ran, and Failed those of them that reported an error.
	Calls, Failed int
	// Kinds counts the calls that ran by their kinds. A call may have several.
	Kinds map[kind.Kind]int
	// Risky holds the calls that ran and have a protection's kind, Outward the other outward ones that ran, and Blocked
	// the denied ones. Each has the newest first.
	Risky, Outward, Blocked []Row
	// Files holds the paths that were changed, and Hosts the hosts and buckets that were reached, as far as the calls
	// name them. Both are sorted.
	Files, Hosts []string
	// Prompts counts the times that the session waited for the person. Waited is for how long, up to now.
	Prompts int
	Waited  time.Duration
	// First and Last are the times of the earliest and the latest call.
	First, Last time.Time

	files, hosts map[string]bool
	waits        []period
}

type period struct{ from, to time.Time }

// Digests collects the digests of sessions, by their ids.
type Digests map[string]*Digest

func (all Digests) of(id string, where denial.Where) *Digest {
	if all[id] == nil {
		all[id] = &Digest{
			Session: Session{ID: id}, Where: where,
			Kinds: map[kind.Kind]int{}, files: map[string]bool{}, hosts: map[string]bool{},
		}
	}
	return all[id]
}

// Add counts a call. Calls must be added from the newest to the oldest.
func (all Digests) Add(r Row) {
	d := all.of(r.Session, r.Where)
	d.First, d.Last = r.Time(), cmp.Or(d.Last, r.Time())
	if r.Prompt != "" && !r.Made.IsZero() {
		d.waits = append(d.waits, period{r.Made, r.Time()})
	}
	if !r.Ran() {
		d.Blocked = append(d.Blocked, r)
		return
	}
	d.Calls++
	for _, k := range r.Report.Kinds() {
		d.Kinds[k]++
	}
	if r.Report.IsHarmful() {
		d.Risky = append(d.Risky, r)
	} else if r.Report.Has(kind.Outward) {
		d.Outward = append(d.Outward, r)
	}
	for _, host := range slices.Concat(r.Report.Hosts(), r.Report.Buckets()) {
		d.hosts[host] = true
	}
	if r.Outcome == Failed {
		d.Failed++
	}
	// A file tool that fails has changed nothing. A command may have, before it failed.
	if r.Outcome != Failed || r.Report.Main().End > 0 {
		for _, path := range r.Report.Writes() {
			d.files[path] = true
		}
	}
}

// Finish completes the digests for the period from since to now, and returns them: first the sessions with risky calls,
// then those that were held up, and the latest first among equals. A session that waits now has one even without calls.
func (all Digests) Finish(sessions map[string]Session, x *Explainer, since, now time.Time) []*Digest {
	for id, s := range sessions {
		if !s.WaitingSince.IsZero() {
			d := all.of(id, x.Where(s.Start))
			d.waits = append(d.waits, period{s.WaitingSince, now})
		}
	}
	digests := slices.Collect(maps.Values(all))
	for _, d := range digests {
		if s, known := sessions[d.ID]; known {
			d.Session = s
		}
		d.Requests = requestsSince(d.Requests, since, cmp.Or(d.First, now))
		d.Files, d.Hosts = slices.Sorted(maps.Keys(d.files)), slices.Sorted(maps.Keys(d.hosts))
		d.Prompts, d.Waited = len(d.waits), totalLength(d.waits, since)
	}
	slices.SortFunc(digests, func(a, b *Digest) int {
		return cmp.Or(b.urgency()-a.urgency(), b.Last.Compare(a.Last), cmp.Compare(a.ID, b.ID))
	})
	return digests
}

func (d *Digest) urgency() int {
	switch {
	case len(d.Risky) > 0:
		return 2
	case len(d.Blocked) > 0 || !d.WaitingSince.IsZero():
		return 1
	}
	return 0
}

// requestsSince returns the requests from a time on, and the one before them if it led to the first call.
func requestsSince(requests []Request, since, firstCall time.Time) []Request {
	if led := RequestAt(requests, firstCall); led.Text != "" && led.Time.Before(since) {
		since = led.Time
	}
	return slices.DeleteFunc(slices.Clone(requests), func(r Request) bool { return r.Time.Before(since) })
}

// totalLength returns how much time since a moment the periods cover. Prompts that were open together count once.
func totalLength(periods []period, since time.Time) (total time.Duration) {
	slices.SortFunc(periods, func(a, b period) int { return a.from.Compare(b.from) })
	counted := since
	for _, p := range periods {
		if p.from.After(counted) {
			counted = p.from
		}
		if p.to.After(counted) {
			total, counted = total+p.to.Sub(counted), p.to
		}
	}
	return total
}
