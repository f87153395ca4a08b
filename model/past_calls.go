package model

import "time"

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

// History is the calls that Claude Code's transcripts hold.
type History struct {
	// Calls holds each distinct call once, the most recent first.
	Calls []PastCall
	// Since is the time of the oldest call. It is zero if there is none.
	Since time.Time
	// Total is the sum of the calls' counts.
	Total int
}
