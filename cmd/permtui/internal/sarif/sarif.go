// Package sarif writes results in the form that code scanners exchange.
//
// See https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html.
package sarif

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
)

// Result is one thing to report.
type Result struct {
	// Rule names the kind of result, and About says in a line what that kind is.
	Rule, About string
	// Level is "error", "warning" or "note".
	Level   string
	Message string
	// File is an absolute path, or the label of a source that is no file. Line is 0 for a whole file.
	File string
	Line int
}

// Log is a SARIF 2.1.0 log, ready to be encoded as JSON.
type Log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    [1]run `json:"runs"`
}

type run struct {
	Tool struct {
		Driver driver `json:"driver"`
	} `json:"tool"`
	Results []result `json:"results"`
}

type driver struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Rules   []rule `json:"rules"`
}

type rule struct {
	ID               string  `json:"id"`
	ShortDescription message `json:"shortDescription"`
}

type message struct {
	Text string `json:"text"`
}

type result struct {
	RuleID    string     `json:"ruleId"`
	RuleIndex int        `json:"ruleIndex"`
	Level     string     `json:"level"`
	Message   message    `json:"message"`
	Locations []location `json:"locations"`
}

type location struct {
	Physical struct {
		Artifact struct {
			URI  string `json:"uri"`
			Base string `json:"uriBaseId,omitempty"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// plain stops a viewer from taking part of a rule or a command for a link (section 3.11.6 of the standard).
var plain = strings.NewReplacer("](", `\](`)

// New makes the log of one run. A file below the checkout is named from there, and any other by its file URL.
//
// GitHub rejects a whole upload if one result has no location. A result whose source is no file, such as inline
// --settings, is therefore placed at the top of the checkout's settings file, and its message names the source.
func New(version, checkout string, results []Result) Log {
	r := run{Results: []result{}}
	d := &r.Tool.Driver
	*d = driver{Name: "permtui", Version: version, Rules: []rule{}}
	for _, found := range results {
		index := slices.IndexFunc(d.Rules, func(known rule) bool { return known.ID == found.Rule })
		if index < 0 {
			index, d.Rules = len(d.Rules), append(d.Rules, rule{found.Rule, message{found.About}})
		}
		if !filepath.IsAbs(found.File) {
			if found.File != "" {
				found.Message = "In " + found.File + ": " + found.Message
			}
			found.File, found.Line = filepath.Join(checkout, ".claude", "settings.json"), 0
		}
		r.Results = append(r.Results, result{
			RuleID: found.Rule, RuleIndex: index, Level: found.Level, Message: message{plain.Replace(found.Message)},
			Locations: []location{locate(checkout, found)},
		})
	}
	return Log{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: [1]run{r}}
}

func locate(checkout string, found Result) location {
	var l location
	l.Physical.Region.StartLine = max(found.Line, 1)
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(found.File), "/")}
	if rel, ok := model.Below(checkout, found.File); ok {
		address, l.Physical.Artifact.Base = url.URL{Path: filepath.ToSlash(rel)}, "%SRCROOT%"
	}
	l.Physical.Artifact.URI = address.String()
	return l
}
