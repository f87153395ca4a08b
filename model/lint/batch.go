package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unique"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/flaw"
	"permtui/model/internal/rule"
	"permtui/model/secret"
)

// Batch checks many projects. Their rules are largely the same, so it works out only once what does not depend on the
// project. It is safe for concurrent use.
type Batch struct {
	disk  model.Disk
	cache cache
}

// NewBatch returns a Batch that looks at a disk.
func NewBatch(disk model.Disk) *Batch { return &Batch{disk: disk} }

// CheckOwn is Check for the project and local files alone, so that many projects do not each check the files that they
// share. Each fix names its files, so it can be saved from any project.
func (b *Batch) CheckOwn(s *model.Settings) []Finding {
	if !slices.ContainsFunc(s.Own().Files, func(f model.File) bool { return f.Exists }) {
		return nil
	}
	c := newChecker(s, b.disk)
	c.cache = &b.cache
	findings := c.check(model.Scope.InRepository)
	for _, f := range findings {
		for i := 0; f.Fix != nil && i < len(f.Fix.Change.Edits); i++ {
			if e := &f.Fix.Change.Edits[i]; e.File == "" {
				e.Scope, e.File = s.File(e.Scope).Scope, s.File(e.Scope).Path
			}
		}
	}
	return slices.Clone(findings) // The caller keeps many of these, and the original has much spare capacity.
}

// cache holds results that hold in any project.
type cache struct {
	masks     memo[string, string]
	texts     memo[ruleText, textFacts]
	exposures memo[exposureKey, *decide.Exposure]
}

// memo remembers the results of a function.
type memo[K comparable, V any] struct{ results sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	result, ok := m.results.Load(key)
	if !ok {
		result, _ = m.results.LoadOrStore(key, compute())
	}
	return result.(V)
}

// mask is secret.Mask. It is cached, so that equal messages of different projects share one string.
func (c *cache) mask(text string) string {
	return c.masks.get(text, func() string { return secret.Mask(text) })
}

type ruleText struct {
	list  model.List
	scope model.Scope
	text  string
}

// textFacts is what follows from a rule's text alone. Each fact is worked out when it is first needed, since most take
// the parsing of a command and a draft needs them of few rules.
type textFacts struct {
	flaw, pasted func() *flaw.Flaw
	// suspension says why auto mode ignores the rule wherever it is. That leaves out classifyAllShell, which is one
	// person's switch and suspends every shell rule on purpose.
	suspension func() string
}

// checked prepares a rule for the checks.
func (c *cache) checked(r *rule.Rule) *checkedRule {
	facts := c.texts.get(ruleText{r.List, r.Scope, r.Text}, func() textFacts {
		return textFacts{
			flaw:       sync.OnceValue(func() *flaw.Flaw { return flaw.Of(r) }),
			pasted:     sync.OnceValue(func() *flaw.Flaw { return flaw.Pasted(r.List, r.Text) }),
			suspension: sync.OnceValue(func() string { return decide.Suspended(&model.Settings{}, *r.Entry) }),
		}
	})
	return &checkedRule{Rule: r, textFacts: facts}
}

// exposureKey is an allow rule for commands, in a context.
type exposureKey struct {
	text    string
	context unique.Handle[string]
}

// exposureContext identifies what can change the harm that a command rule lets through: every entry and
// setting in effect other than the allow rules, and whether the project holds the home folder.
func exposureContext(s *model.Settings) unique.Handle[string] {
	var b strings.Builder
	fmt.Fprint(&b, s.Places.System.Contains(s.Places.Cwd, s.Places.Home))
	for _, f := range s.Files {
		for _, e := range f.Entries {
			if e.List != model.Allow && e.Standing == model.Active {
				b.WriteString("\x00" + string(e.Scope) + " " + string(e.List) + " " + e.Text)
			}
		}
		for _, v := range f.Values {
			if v.Standing == model.Active {
				b.WriteString("\x00" + string(v.Key) + " " + v.Name + " " + v.Text)
			}
		}
	}
	return unique.Make(b.String())
}
