package catalogue

import (
	"fmt"
	"strings"
	"sync"
)

// optionSet is a list of options, which is parsed when it is first needed.
type optionSet struct {
	text   string
	once   sync.Once
	parsed optionTable
}

type optionTable struct {
	// roles maps each option to the role of its value, which is empty if it takes none.
	roles map[string]Role
	// shared holds the lists that are included by name.
	shared []*optionSet
	// any reports that every other option is allowed too.
	any bool
}

// sharedSets holds each "%name" list once, since many programs include the long ones.
var sharedSets sync.Map

func (s *optionSet) table() *optionTable {
	s.once.Do(func() { s.parsed, _ = s.parse() }) // Check reports the error.
	return &s.parsed
}

func (s *optionSet) parse() (optionTable, error) {
	t := optionTable{roles: map[string]Role{}}
	for token := range strings.FieldsSeq(s.text) {
		name, value, takesValue := strings.Cut(token, "=")
		switch {
		case token == "any":
			t.any = true
		case token[0] == '%' && entryNamed(token) != nil:
			set, _ := sharedSets.LoadOrStore(token, &optionSet{text: withoutComments(entryNamed(token).rows)})
			t.shared = append(t.shared, set.(*optionSet))
			t.any = t.any || set.(*optionSet).table().any
		case token[0] != '-':
			return t, fmt.Errorf("%s is no option, and no list of options", token)
		case !takesValue:
			t.roles[name] = ""
		case value == "":
			t.roles[name] = Text
		default:
			role, err := parseRole(value)
			if err != nil {
				return t, err
			}
			t.roles[name] = role
		}
	}
	return t, nil
}

func withoutComments(rows string) string {
	var b strings.Builder
	for line := range strings.Lines(rows) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			b.WriteString(line)
		}
	}
	return b.String()
}

// find returns the role of an option's value, and whether the option is listed.
func (s *optionSet) find(name string) (Role, bool) {
	t := s.table()
	if role, ok := t.roles[name]; ok {
		return role, true
	}
	for _, shared := range t.shared {
		if role, ok := shared.find(name); ok {
			return role, true
		}
	}
	return "", false
}

// complete returns the one listed long option that starts with an abbreviation, or "".
func (s *optionSet) complete(abbreviation string) string {
	found := ""
	for name := range s.table().roles {
		if strings.HasPrefix(name, abbreviation) && (found == "" || name < found) {
			found = name
		}
	}
	return found
}
