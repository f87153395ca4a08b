package inspect

import (
	"slices"
	"strings"
	"unicode"

	"permtui/model/kind"
)

const (
	redisClients      = "redis-cli valkey-cli"
	readingStatements = "select with explain show describe values .tables .schema .indexes .headers .mode"
	// writingWords keep a statement from being a read, wherever they stand in it.
	writingWords = "insert update delete replace into attach load_extension readfile writefile edit fsdir zipfile"
	// wipingCalls empty a database from MongoDB's shell, or from the code of a web framework.
	wipingCalls = `.dropdatabase( .drop() .deletemany({}) .deletemany() .remove({}) .drop_all( .drop_database( .flushall(
		.flushdb( .all().delete() .delete_all .destroy_all ::truncate( .drop_table( .updatemany({},`
)

// query judges what a database client is told to run. A scratch database can lose no data.
func (c *command) query(w word, throwaway bool) {
	if !w.isKnown() {
		c.part.doubt("runs a query that is not known until it runs")
	}
	if wipesData(w.text) && !throwaway {
		c.harm(kind.Database, "")
	}
	for _, words := range statements(w.text) {
		if what := destroys(words); what != "" && !throwaway {
			c.harm(kind.Database, strings.ToUpper(what))
		}
		isClientCommand := slices.ContainsFunc(words[1:], func(word string) bool { return word[0] == '.' })
		describes := len(words) > 1 && words[0] == "pragma" && hasStem("table_ index_ foreign_key_list", words[1])
		if !has(readingStatements, words[0]) && !describes || hasAny(writingWords, words) || isClientCommand {
			c.part.doubt("runs a query that may change data")
		}
	}
	// SQLite reads its own commands by the line, whatever quotes are open, and takes a quoted name for a function.
	for name := range strings.FieldsSeq("load_extension readfile writefile edit fsdir zipfile") {
		if lower := strings.ToLower(w.text); strings.Contains(lower, name) || strings.Contains(lower, "\n.") {
			c.part.doubt("runs a query that may reach other files")
		}
	}
}

func wipesData(code string) bool {
	squeezed := strings.ToLower(strings.Join(strings.Fields(code), ""))
	for call := range strings.FieldsSeq(wipingCalls) {
		if strings.Contains(squeezed, call) {
			return true
		}
	}
	return false
}

// statements returns the words of each statement in lower case, without strings and comments.
func statements(text string) [][]string {
	var b strings.Builder
	for text != "" {
		var end string
		switch {
		case text[0] == '\'':
			end = "'"
		case strings.HasPrefix(text, "--"):
			end = "\n"
		case strings.HasPrefix(text, "/*"):
			end = "*/"
		default:
			b.WriteByte(text[0])
			text = text[1:]
			continue
		}
		_, text, _ = strings.Cut(text[1:], end)
		b.WriteByte(' ')
	}
	var all [][]string
	for statement := range strings.SplitSeq(strings.ToLower(b.String()), ";") {
		words := strings.FieldsFunc(statement, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.'
		})
		if len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}

// destroys returns the words by which a statement drops data, or changes every row of a table. It is "" for any other.
func destroys(words []string) string {
	if has("explain select show create grant revoke", words[0]) {
		return ""
	}
	const objects = "table database schema keyspace index view materialized user role column owned type collection"
	where := slices.Index(words, "where")
	allRows := where < 0 || has("true 1 1_1 id_is_not_null", strings.Join(words[where+1:], "_"))
	for i, word := range words {
		next := ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		switch {
		case word == "drop" && (has(objects, next) || words[0] == "alter" && !has("not default constraint", next)):
			return "drop " + next
		case word == "truncate" && next != "" && (i == 0 || next == "table"), has("flushall flushdb", word):
			return word
		case word == "delete" && next == "from" && allRows:
			return "delete without where"
		case word == "update" && i == 0 && allRows && slices.Contains(words, "set"):
			return "update without where"
		}
	}
	return ""
}
