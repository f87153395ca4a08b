package output

// Text is untrusted text with a style. The colours are the terminal's own, so they suit a light or a dark one.
type Text struct {
	text string
	sgr  string
}

// Plain is text with no style.
func Plain(text string) Text { return Text{text: text} }

// Strong is for headings and the thing asked for.
func Strong(text string) Text { return Text{text, "1"} }

// Faint is for places and other detail.
func Faint(text string) Text { return Text{text, "2"} }

// Good is for what is allowed, added or in order.
func Good(text string) Text { return Text{text, "32"} }

// Warn is for what asks or needs a look.
func Warn(text string) Text { return Text{text, "33"} }

// Bad is for what is denied, removed or broken.
func Bad(text string) Text { return Text{text, "31"} }

// Info is for what is neither good nor bad.
func Info(text string) Text { return Text{text, "36"} }
