package automode

import (
	"slices"

	"permtui/model"
	"permtui/model/secret"
)

// Fragment is a settings file that holds nothing but auto mode's keys.
type Fragment struct {
	AutoMode struct {
		Environment      []string `json:"environment,omitempty"`
		Allow            []string `json:"allow,omitempty"`
		SoftDeny         []string `json:"soft_deny,omitempty"`
		HardDeny         []string `json:"hard_deny,omitempty"`
		ClassifyAllShell bool     `json:"classifyAllShell,omitempty"`
	} `json:"autoMode"`
}

// Own returns the user's auto mode entries, for an administrator to deploy as managed settings. Each list holds
// "$defaults" if its built-in rules are in effect for the user. An entry that holds a secret is left out, and returned.
func Own(s *model.Settings) (fragment Fragment, withheld []model.Entry) {
	own := func(l model.List) []string {
		var texts []string
		for _, e := range s.Active(l) {
			switch {
			case e.Scope != model.User || slices.Contains(texts, e.Text):
			case secret.Mask(e.Text) != e.Text:
				withheld = append(withheld, e)
			default:
				texts = append(texts, e.Text)
			}
		}
		if len(texts) > 0 && s.Section(l).BuiltIn() && !slices.Contains(texts, model.DefaultsMarker) {
			texts = slices.Insert(texts, 0, model.DefaultsMarker)
		}
		return texts
	}
	keys := &fragment.AutoMode
	keys.Environment, keys.Allow = own(model.Environment), own(model.SoftAllow)
	keys.SoftDeny, keys.HardDeny = own(model.SoftDeny), own(model.HardDeny)
	keys.ClassifyAllShell = slices.ContainsFunc(s.File(model.User).Values, func(v model.Value) bool {
		return v.Key == model.ClassifyAllShell && v.Text == "true"
	})
	return fragment, withheld
}
