package ops

import "permtui/model/lint"

// Vet reports what the repository's own settings would let an agent do.
func (p *Project) Vet() []lint.Finding { return p.store.Vet() }
