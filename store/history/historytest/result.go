package historytest

import "permtui/store/internal/simulate"

// Result is how a call ends. The zero Result is a call that ran, with no record of what let it.
type Result = simulate.Result

// The results that package simulate describes, for tests outside store.
var (
	RanByCommandCheck = simulate.RanByCommandCheck
	RanByMode         = simulate.RanByMode
	RanByClassifier   = simulate.RanByClassifier
	RanByPerson       = simulate.RanByPerson
	RanByGrant        = simulate.RanByGrant
	RanByPromptHook   = simulate.RanByPromptHook
	NoVerdict         = simulate.NoVerdict
	DeniedByMode      = simulate.DeniedByMode
	Rejected          = simulate.Rejected
	RanByRule         = simulate.RanByRule
	Blocked           = simulate.Blocked
	DeniedByRule      = simulate.DeniedByRule
	DeniedByHook      = simulate.DeniedByHook
)
