package prompt

import (
	"encoding/json"
	"slices"
)

// Query is one question of an AskUserQuestion call: https://code.claude.com/docs/en/hooks#askuserquestion. All its
// text is untrusted.
type Query struct {
	Text string `json:"question"`
	// Header is a word or two that names the question.
	Header  string   `json:"header"`
	Options []Option `json:"options"`
	// Multiple reports that several options may be chosen.
	Multiple bool `json:"multiSelect"`
}

// Option is a reply that a question proposes.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description"`
	// Preview is an example of the result, such as a piece of code.
	Preview string `json:"preview"`
}

// ParseQueries reads the "questions" field of an AskUserQuestion call. It returns nil if that has another shape.
func ParseQueries(field string) []Query {
	var queries []Query
	err := json.Unmarshal([]byte(field), &queries)
	if err != nil || len(queries) == 0 || slices.ContainsFunc(queries, func(q Query) bool { return q.Text == "" }) {
		return nil
	}
	return queries
}
