package ops

import (
	"permtui/model/lint"
	"permtui/store/checkout"
)

// Vet lists what the repository runs or allows once it is trusted.
func (p *Project) Vet() []lint.Finding { return checkout.Vet(p.store) }

// VetAgainst lists what the repository runs or allows that the checkout in another folder does not.
func (p *Project) VetAgainst(folder string) ([]lint.Finding, error) {
	return checkout.VetAgainst(p.store, folder)
}
