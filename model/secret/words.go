package secret

import (
	"strings"
	"sync"
)

// words returns a function that splits a list of words when it is first called. The tables of this package are all
// built on first use, since the hook that runs before every tool call links it.
func words(list string) func() []string {
	return sync.OnceValue(func() []string { return strings.Fields(list) })
}
