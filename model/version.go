package model

import (
	"slices"
	"strconv"
	"strings"
)

// CheckedVersion is the version of Claude Code that the verdicts and the schema were recorded from.
const CheckedVersion = "2.1.358"

// CompareVersions orders two versions such as "2.1.358" by their numbers.
func CompareVersions(a, b string) int {
	numbers := func(version string) (all []int) {
		release, _, _ := strings.Cut(version, "-")
		for field := range strings.SplitSeq(release, ".") {
			n, _ := strconv.Atoi(field) // A field that is not a number counts as 0.
			all = append(all, n)
		}
		return all
	}
	return slices.Compare(numbers(a), numbers(b))
}
