package cli

import (
	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/sarif"
)

// format says how a check reports: as JSON, as SARIF, or else as text.
type format struct{ json, sarif bool }

func formatFlags(cmd *cobra.Command) *format {
	f := new(format)
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&f.sarif, "sarif", false, "print SARIF 2.1.0, for a code scanning service")
	cmd.MarkFlagsMutuallyExclusive("json", "sarif")
	return f
}

func (a *app) printSARIF(results []sarif.Result) error {
	return a.out.JSON(sarif.New(buildVersion(), a.store.Checkout(), results))
}

func (f reportedFinding) sarif() sarif.Result {
	message := f.Message
	if f.Rule != "" {
		message = f.List.Title() + " " + f.Rule + ": " + message
	}
	if f.Fix != nil {
		message += " Fix: " + f.Fix.Summary
	}
	return sarif.Result{
		Rule: string(f.Code), About: f.Code.Meaning(), Level: string(f.Severity), Message: message,
		File: f.File, Line: f.Line,
	}
}
