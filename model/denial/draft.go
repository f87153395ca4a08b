package denial

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"permtui/model"
)

// DraftSoftAllow returns a soft allow rule for the denied call, for the user to edit.
func DraftSoftAllow(d Denial) string {
	label := "Approved Call"
	if blocked := Label(d.Reason); blocked != "" {
		label = shorten(strings.NewReplacer(":", "", "[", "").Replace(blocked), 60) + " Exception"
	}
	return fmt.Sprintf("%s: %s is allowed when working in %s.", label, action(d.Call), d.Cwd)
}

func action(c model.Call) string {
	subject := shorten(c.Subject(), 300)
	switch model.MainField(c.Tool) {
	case "command":
		return "Running `" + subject + "`"
	case "url":
		return "Fetching " + subject
	case "":
		return "Calling " + c.Tool + " with " + subject
	}
	return "Using " + c.Tool + " on " + subject
}

// DraftEnvironment returns an environment entry that declares the call's destination trusted, for the user to edit.
// Auto mode often blocks a call only because it does not know the destination.
func DraftEnvironment(d Denial) string {
	subject := d.Call.Subject()
	if u, err := url.Parse(address.FindString(subject)); err == nil && u.Hostname() != "" {
		if u.Scheme == "s3" || u.Scheme == "gs" {
			return fmt.Sprintf("Trusted cloud bucket: %s://%s belongs to us.", u.Scheme, u.Hostname())
		}
		return fmt.Sprintf("Trusted domain: %s belongs to us.", u.Hostname())
	}
	switch field := model.MainField(d.Call.Tool); {
	case strings.HasSuffix(field, "_path"):
		return fmt.Sprintf("Trusted folder: %s is part of my work.", filepath.Dir(subject))
	case field == "command":
		return fmt.Sprintf("Trusted target: what `%s` acts on, when run in %s, is my own development setup.",
			shorten(subject, 300), d.Cwd)
	}
	return fmt.Sprintf("Trusted service: what the %s tool acts on belongs to us.", d.Call.Tool)
}

var address = regexp.MustCompile(`[a-z][a-z0-9+]*://[^\s"'<>|;)/\\]+`)

// shorten puts text on one line of at most limit characters.
func shorten(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return string(runes)
}
