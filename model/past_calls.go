package model

import (
	"hash/maphash"
	"slices"
	"time"
)

// PastCall is a distinct call from the transcripts. Its input holds only what a verdict can depend on: no file
// contents, prompts or descriptions.
type PastCall struct {
	Call
	// Start is the folder that the call's session started in, which says whose settings judge it.
	Start string
	// Count is how often the call was made. Denied is how many of those were denied, by anyone or anything.
	Count, Denied int
	// Last is when it was last made.
	Last time.Time
}

// CallID tells distinct past calls apart within one run of the program, in less memory than their texts take.
type CallID uint64

var callSeed = maphash.MakeSeed()

// NewCallID identifies a call by its tool, input and folder, and the folder that its session started in.
func NewCallID(tool, input, cwd, start string) CallID {
	return CallID(maphash.Comparable(callSeed, [...]string{tool, input, cwd, start}))
}

// History is the calls that Claude Code's transcripts hold.
type History struct {
	// Calls holds each distinct call once, the most recent first.
	Calls []PastCall
	// Since is the time of the oldest call. It is zero if there is none.
	Since time.Time
	// Total is the sum of the calls' counts.
	Total int
}

// Plus returns the history of two sets of sessions together.
func (h History) Plus(other History) History {
	sum := History{
		Calls: slices.Concat(h.Calls, other.Calls),
		Since: Earlier(h.Since, other.Since),
		Total: h.Total + other.Total,
	}
	slices.SortStableFunc(sum.Calls, func(a, b PastCall) int { return b.Last.Compare(a.Last) })
	return sum
}

// Earlier returns the earlier of two times. A zero time counts as unknown, and is ignored.
func Earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
