package ops

import "permtui/store/inbox"

// Inbox returns a new inbox, which lists and answers prompts and denials.
func (p *Project) Inbox() *inbox.Inbox { return inbox.New(p.store) }
