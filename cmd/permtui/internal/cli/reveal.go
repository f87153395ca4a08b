package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"permtui/model/inspect"
	"permtui/model/kind"
	"permtui/model/secret"
)

// masker masks the secrets in what a command prints of Claude Code's sessions, unless --reveal was given.
type masker struct{ reveal bool }

// revealFlag declares --reveal.
func revealFlag(cmd *cobra.Command) *masker {
	m := &masker{}
	cmd.Flags().BoolVar(&m.reveal, "reveal", false, "print secrets, which are otherwise masked")
	return m
}

func (m *masker) text(text string) string {
	if m.reveal {
		return text
	}
	return secret.Mask(text)
}

func (m *masker) json(data json.RawMessage) json.RawMessage {
	if m.reveal {
		return data
	}
	return secret.MaskJSON(data)
}

// kindsOf returns a call's kinds for JSON, where an empty list is [].
func kindsOf(report inspect.Report) []kind.Kind { return append([]kind.Kind{}, report.Kinds()...) }
