package ops

import (
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/kind"
	"permtui/model/protect"
)

// RemoveSecrets returns the change that takes @secrets out of Deny, with the Read rules that stand under it. Either may
// be gone already.
func RemoveSecrets(s *model.Settings) (model.Change, error) {
	kinds, rules := s.Find(model.Deny, kind.Secrets.Entry()), protect.SecretRules(s)
	if len(kinds)+len(rules) == 0 {
		return model.Change{}, nil
	}
	change, err := Remove(s, slices.Concat(kinds, rules)...)
	if len(kinds) > 0 && len(rules) > 0 {
		change.Summary = "Delete @secrets and its " + display.Count(len(rules), "Read rule") + " from user settings"
	}
	return change, err
}

// secretRulesNote says that the Read rules of @secrets stay, if a change stops the kind from denying such reads.
func secretRulesNote(before, after *model.Settings) []string {
	reads, rules := kind.ReadSecretFile.Entry(), protect.SecretRules(after)
	if before.FindKind(model.Deny, reads) == nil || after.FindKind(model.Deny, reads) != nil || len(rules) == 0 {
		return nil
	}
	return []string{"The " + display.Count(len(rules), "Read rule") + " under @secrets still deny those files."}
}
