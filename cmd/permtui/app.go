package main

import (
	"io"

	"permtui/cmd/permtui/internal/output"
)

// app is what the commands share: the streams, the global flags, and what is opened on their behalf.
type app struct {
	stdin       io.Reader
	out, errOut *output.Printer

	project, settings, managedDir string
	demo                          bool
}

// close releases what the command opened.
func (a *app) close() {}
