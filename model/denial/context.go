package denial

// Context is what a session was doing when it made a call. Any field may be empty, and a long text is cut. The text is
// untrusted, and may hold secrets.
type Context struct {
	// Request is the last message that the person typed.
	Request string
	// LastWords is the agent's latest prose since that request.
	LastWords string
	// Branch is the git branch.
	Branch string
}
