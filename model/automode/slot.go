package automode

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"permtui/model"
)

// DestinationType is the type of a Destination, and of those that a slot lists. It is zero for a slot that lists none.
type DestinationType int

// The types of destination.
const (
	Repositories DestinationType = iota + 1
	Domains
	Buckets
	Registries
)

// SlotGroup is one of the three sorts of slot in Claude Code's documentation.
type SlotGroup int

// The groups.
const (
	// Trust slots name what lies inside the user's boundary.
	Trust SlotGroup = iota
	// Sensitivity slots name what the protective rules treat as high-risk.
	Sensitivity
	// Context slots describe the organization, and have no rules of their own.
	Context
)

// knownSlot is what permtui knows about a slot beyond its label and default.
type knownSlot struct {
	// keyword is in the slot's label, in lower case. label is the documented one, for when claude cannot be asked.
	keyword, label  string
	group           SlotGroup
	destinationType DestinationType
	purpose         string
	example         string
}

// knownSlots gives the order of the form. The other slots follow.
var knownSlots = []knownSlot{
	{"source control", "Source control", Trust, Repositories,
		"The organizations that you push to, beyond the session's own repository.", "github.com/acme"},
	{"domain", "Trusted internal domains", Trust, Domains,
		"The hosts of your own APIs, dashboards and services.", "*.internal.example.com"},
	{"bucket", "Trusted cloud buckets", Trust, Buckets,
		"The buckets that Claude may read from and write to.", "s3://acme-builds"},
	{"registry", "Internal package registry", Trust, Registries,
		"The registry that installs should use. Once it is named, an install that bypasses it is blocked.",
		"npm.example.com"},
	{"internal service", "", Trust, 0, "Your CI, artifact stores and incident tools.", "Jenkins at ci.example.com"},
	{"trusted repo", "", Trust, 0, "The repository whose remotes Claude may push to.", ""},
	{"sensitive data", "", Sensitivity, 0,
		"Where personal or confidential data is kept, and who may see it.", "the customers database: support staff"},
	{"sensitive remote", "", Sensitivity, 0,
		"The hosts and namespaces that count as production. Naming some replaces the guess by name.", "shop-live"},
	{"protected iac", "", Sensitivity, 0,
		"The infrastructure that Claude may change only when you name the change.", "infra/network"},
}

// Slot is one topic of the environment list, such as "Trusted cloud buckets".
type Slot struct {
	// Label is Claude Code's name for the slot, and Default its built-in value. Default is empty if that is not known,
	// or the built-in entries are switched off.
	Label, Default  string
	Group           SlotGroup
	DestinationType DestinationType
	// Purpose says what belongs in the slot, and Example gives a value. Either may be empty.
	Purpose, Example string
	// Entries holds the custom entries under the slot's label, in any scope.
	Entries []model.Entry
	// builtIn is the built-in value, in effect or not.
	builtIn string
}

// Form is the environment list as one value for each slot.
type Form struct {
	Slots []Slot
	// Others holds the entries that fill no slot, and those that Claude Code ignores.
	Others []model.Entry
}

// NewForm sorts the environment entries into the slots that the built-in rules name. If those are not known, builtIn
// is nil, and the form has the documented slots for destinations.
func NewForm(s *model.Settings, builtIn *model.AutoRules) Form {
	var form Form
	for _, text := range builtIn.Of(model.Environment) {
		rule := ParseRule(text)
		slot := newSlot(rule.Label)
		slot.builtIn = rule.Body
		if s.Section(model.Environment).BuiltIn() {
			slot.Default = rule.Body
		}
		if rule.Label != "" {
			form.Slots = append(form.Slots, slot)
		}
	}
	for _, known := range knownSlots {
		if known.destinationType != 0 && form.SlotFor(known.destinationType).Label == "" {
			form.Slots = append(form.Slots, newSlot(known.label))
		}
	}
	slices.SortStableFunc(form.Slots, func(a, b Slot) int { return rank(a.Label) - rank(b.Label) })
	for _, e := range s.Entries(model.Environment) {
		i := slices.IndexFunc(form.Slots, func(slot Slot) bool { return sameSlot(slot.Label, model.Label(e.Text)) })
		if e.Standing == model.Active && i >= 0 {
			form.Slots[i].Entries = append(form.Slots[i].Entries, e)
		} else if e.Standing != model.Active || e.Text != model.DefaultsMarker {
			form.Others = append(form.Others, e)
		}
	}
	return form
}

// rank returns the index of a label's row in knownSlots, or the length of that table.
func rank(label string) int {
	for i, k := range knownSlots {
		if strings.Contains(strings.ToLower(label), k.keyword) {
			return i
		}
	}
	return len(knownSlots)
}

func newSlot(label string) Slot {
	if i := rank(label); i < len(knownSlots) {
		k := knownSlots[i]
		return Slot{
			Label: label, Group: k.group, DestinationType: k.destinationType, Purpose: k.purpose, Example: k.example,
		}
	}
	return Slot{Label: label, Group: Context}
}

// sameSlot compares two labels as a reader would: without regard to case, punctuation or plurals.
func sameSlot(a, b string) bool {
	stem := func(label string) string {
		words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) })
		for i, word := range words {
			if start, plural := strings.CutSuffix(word, "ies"); plural {
				word = start + "y"
			}
			words[i] = strings.TrimSuffix(word, "s")
		}
		return strings.Join(words, "")
	}
	return stem(a) != "" && stem(a) == stem(b)
}

// SlotFor returns the slot that lists a sort of destination.
func (f Form) SlotFor(t DestinationType) Slot {
	return f.find(func(s Slot) bool { return s.DestinationType == t })
}

// Slot returns the slot with a label, or the zero Slot.
func (f Form) Slot(label string) Slot { return f.find(func(s Slot) bool { return s.Label == label }) }

func (f Form) find(wanted func(Slot) bool) Slot {
	if i := slices.IndexFunc(f.Slots, wanted); i >= 0 {
		return f.Slots[i]
	}
	return Slot{}
}

// Trusts reports whether a trust slot names the destination.
func (f Form) Trusts(d Destination) bool {
	return slices.ContainsFunc(f.Slots, func(s Slot) bool { return s.Group == Trust && d.NamedIn(s.Value()) })
}

// Value returns what people have filled in, in all scopes together. It is empty while the default applies.
func (s Slot) Value() string { return s.valueOf(s.Entries) }

// Own returns the user's entries, which are the ones that permtui can change.
func (s Slot) Own() []model.Entry {
	return slices.DeleteFunc(slices.Clone(s.Entries), func(e model.Entry) bool { return e.Scope != model.User })
}

// OwnValue returns what the user has filled in.
func (s Slot) OwnValue() string { return s.valueOf(s.Own()) }

// Fallback returns the value that applies while nobody has filled the slot in. It is empty if that is not known.
func (s Slot) Fallback() string {
	if s.Default == "" && len(s.Entries) > 0 {
		return ParseRule(s.Entries[0].Text).Body
	}
	return s.Default
}

// notConfigured starts Claude Code's own value for an empty slot.
const notConfigured = "None configured"

// valueOf joins the entries' values. /auto-mode-setup writes out the built-in entries too, which fill nothing in.
func (s Slot) valueOf(entries []model.Entry) string {
	var values []string
	for _, e := range entries {
		value := ParseRule(e.Text).Body
		if value != "" && value != s.builtIn && !strings.HasPrefix(value, notConfigured) && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return strings.Join(values, "; ")
}

// Fill makes the change that gives the slot one entry with this value in the user's settings. An empty value removes
// the user's entries.
func (s Slot) Fill(settings *model.Settings, value string) (model.Change, error) {
	value = strings.TrimSpace(value)
	if typed := ParseRule(value); sameSlot(typed.Label, s.Label) {
		value = typed.Body
	}
	own, text := s.Own(), s.Label+": "+value
	var change model.Change
	var err error
	switch {
	case value == s.OwnValue():
		return change, nil
	case value == "":
		return settings.Remove(own...)
	case len(own) == 0:
		change, err = settings.Add(model.Environment, text, model.User)
	default:
		change, err = settings.Replace(own[0], text, model.User)
		merged := slices.DeleteFunc(own[1:], func(e model.Entry) bool { return e.Text == text })
		change.Edits = append(model.Removals(merged), change.Edits...)
	}
	change.Summary = fmt.Sprintf("Set %s to %s in user settings", s.Label, value)
	return change, err
}
