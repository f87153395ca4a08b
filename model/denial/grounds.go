package denial

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"permtui/model"
	"permtui/model/secret"
)

// Grounds is what a grant was judged on, so that it can be judged again when the call comes. It is stored as JSON.
type Grounds struct {
	// Reasons holds those of the call's blocks, with secrets masked.
	Reasons []string `json:"reasons,omitempty"`
	// Rules holds a digest of each hard deny and managed rule that was in effect.
	Rules []string `json:"rules,omitempty"`
	// ManagedDir and SettingsFile are the --managed-dir and --settings of the screen, which a hook is not told.
	ManagedDir   string `json:"managedDir,omitempty"`
	SettingsFile string `json:"settingsFile,omitempty"`
}

// GroundsOf returns what a grant for d is judged on under these settings.
func GroundsOf(d Denial, s *model.Settings) Grounds {
	var g Grounds
	for _, reason := range d.reasons() {
		g.Reasons = append(g.Reasons, secret.Mask(reason))
	}
	p := newPolicy(s, nil)
	for _, r := range p.unconditional {
		g.Rules = append(g.Rules, digest(r.Rule))
	}
	if p.unreadable != "" {
		g.Rules = append(g.Rules, digest(p.unreadable))
	}
	return g
}

// Overruled reports whether a hard deny or managed rule has appeared since the grant that is, or may be, against its
// call. Without a reason to go by, any new one may be.
func (g Grounds) Overruled(s *model.Settings) bool {
	known := func(text string) bool { return slices.Contains(g.Rules, digest(text)) }
	p := newPolicy(s, nil)
	p.unconditional = slices.DeleteFunc(p.unconditional, func(r Ruling) bool { return known(r.Rule) })
	if known(p.unreadable) {
		p.unreadable = ""
	}
	against := func(reason string) bool { return p.judge(reason).Eligibility != Allowed }
	return slices.ContainsFunc(g.Reasons, against) || len(g.Reasons) == 0 && against("")
}

// UnconditionalRuleFiles returns the files that hold a hard deny or managed rule.
func UnconditionalRuleFiles(s *model.Settings) []string {
	var files []string
	for _, r := range newPolicy(s, nil).unconditional {
		if r.Entry != nil {
			files = append(files, r.Entry.File)
		}
	}
	return files
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
