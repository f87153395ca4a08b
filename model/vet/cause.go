package vet

import (
	"permtui/model/internal/reach"
	"permtui/model/lint"
)

// The ranks put what runs code first, and then what leaves the project.
const (
	rankUnknown = iota
	rankRunsByItself
	rankRunsAnyCode
	rankLeavesProject
	rankHarms
	rankOther
)

// The causes by which findings are ordered and folded. Harmful allow rules have one for each harm: see harmCause.
var (
	causeUnread = lint.Cause{Rank: rankUnknown, Noun: "file", Effect: "could not be vetted", ListAll: true}

	causeHook   = runsByItself("hook", "run without asking")
	causeHelper = runsByItself("helper command", "run without asking")
	causeServer = runsByItself("MCP server setting", "start a program or connect to a service")
	causePlugin = runsByItself("plugin setting", "load plugins, which can bring hooks, servers and programs")
	causeInline = runsByItself("command", "run when a skill or slash command is loaded")
	causeLoader = runsByItself("variable", "change which code runs when a program starts")
	causeScript = runsByItself("file", "may run, and have changed")

	causeOutsidePath = lint.Cause{Rank: rankLeavesProject, Noun: "path", Effect: "outside the project are opened"}
	causeTraffic     = lint.Cause{
		Rank: rankLeavesProject, Noun: "setting", Effect: "can send your code or credentials elsewhere", ListAll: true,
	}
	causeSandbox = lint.Cause{Rank: rankLeavesProject, Noun: "setting", Effect: "open the sandbox", ListAll: true}

	causeOtherRule     = lint.Cause{Rank: rankOther, Noun: "other allow rule", Effect: "let calls run without asking"}
	causeOtherVariable = lint.Cause{Rank: rankOther, Noun: "other variable", Effect: "are set in every session"}
	// causeOther is never folded.
	causeOther = lint.Cause{Rank: rankOther}
)

func runsByItself(noun, effect string) lint.Cause {
	return lint.Cause{Rank: rankRunsByItself, Noun: noun, Effect: effect, ListAll: true}
}

// harmCause is the cause of the allow rules that reach one danger.
func harmCause(d reach.Danger) lint.Cause {
	cause := lint.Cause{Rank: rankHarms, Noun: "allow rule", Effect: "let an agent " + d.Phrase() + " without asking"}
	switch d {
	case reach.RunsCode, reach.RunsInput:
		cause.Rank = rankRunsAnyCode
	case reach.SendsData, reach.ReadsSecrets:
		cause.Rank = rankLeavesProject
	}
	return cause
}
