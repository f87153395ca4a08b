package protect

import (
	"slices"

	"permtui/model"
	"permtui/model/kind"
)

// InUse reports whether any protection has been switched on, wholly or in part: as a kind or a harm, or as its plain
// rules. It judges no call, so it is cheap.
func InUse(s *model.Settings) bool {
	return slices.ContainsFunc(kind.Protections(), func(k kind.Kind) bool {
		return len(harmsOff(s, k)) < len(k.Harms()) || len(missingPlainRules(s, k)) == 0
	})
}
