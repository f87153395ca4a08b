package ops

import "permtui/model/lint"

// Silence hides the findings that s matches, from now on.
func (p *Project) Silence(s lint.Silence) error { return p.store.Silence(s) }

// Unsilence removes a silence.
func (p *Project) Unsilence(s lint.Silence) error { return p.store.Unsilence(s) }
