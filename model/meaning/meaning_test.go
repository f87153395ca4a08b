package meaning_test

import (
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/meaning"
)

var places = model.Places{Home: "/home/u", ConfigDir: "/home/u/.claude", Cwd: "/home/u/shop", FlagDir: "/opt/ci"}

// Each line of the table is a scope, a list and an entry, then after an arrow how the meaning starts.
const table = `
user allow Bash(npm run *) → Allows "npm run", and any command that starts with "npm run ".
user ask Bash(git push:*) → Asks before "git push", and any command that starts with "git push ".
user allow Bash(source *) → Matches next to nothing. No wildcard allows a line with
user deny Bash(du) → Denies the exact command "du", with no further arguments.
user allow Bash(ls*) → Allows any command that starts with "ls".
user deny Bash(git * --force*) → Denies any command that starts with "git " and later holds " --force".
user allow Bash(* --version) → Allows any command that ends with " --version".
user allow Bash(*) → Allows every shell command.
user deny Bash(timeout:*) → Denies any Bash call that sets timeout, and "timeout", and any command
user deny Bash(run_in_background:true) → Denies any Bash call whose run_in_background is "true".
user allow PowerShell(dir *) → Allows "dir", and any PowerShell command that starts with "dir ", in any case
user deny Read(/secrets/**) → Denies reading and changing everything in ~/.claude/secrets. In user settings a single
flag deny Edit(/a.txt) → Denies changing /opt/ci/a.txt, and everything in it if it is a folder.
project deny Read(.env) → Denies reading and changing any file or folder named ".env" at any depth in ~/shop.
project allow Edit(src/**) → Allows reading and changing everything in ~/shop/src.
project ask Edit(src/**) → Asks before changing everything in a folder named "src" at any depth in ~/shop.
user allow Read(~/docs/*.pdf) → Allows reading any file or folder that matches "*.pdf" directly in ~/docs.
user allow Read(//opt/*/logs/**) → Allows reading whatever matches "*/logs" in /opt.
local deny Read(!.env.example) → Takes any file or folder named ".env.example" at any depth in ~/shop out of
user deny Read(~\.ssh\**) → Matches nothing here.
user allow Read(*) → Allows the Read tool on any file in the workspace.
user deny Read → Denies the Read, Edit and Write tools, anywhere. Commands such as cat still read files.
user deny Edit → Denies the Edit tool on any file, anywhere, but not the other tools that change files.
user deny Write(.env) → Matches nothing. Claude Code checks paths against Read and Edit rules only
user allow WebFetch(domain:Example.com) → Allows fetching from example.com, but not from its subdomains.
user allow WebFetch(domain:*.example.com) → Allows fetching from any subdomain of example.com, but not from
user allow WebFetch(example.com) → Matches nothing.
user allow mcp__tracker → Allows every tool of the MCP server "tracker".
user allow mcp__tracker__list → Allows the tool "list" of the MCP server "tracker".
user allow mcp__tracker__get_* → Allows each tool of the MCP server "tracker" whose name starts with "get_".
user deny mcp__* → Denies every tool of every MCP server.
user deny Web* → Denies every tool whose name starts with "Web".
user deny Task(Explore) → Denies starting the subagent "Explore".
user ask Agent(model:opus) → Asks before any Agent call whose model is "opus".
user allow Skill(deploy *) → Allows any skill whose name starts with "deploy".
user allow TodoWrite → Allows every use of the TodoWrite tool.
user allow Bsah(ls) → Matches nothing. Claude Code has no tool named Bsah.
user allow Bash(ls → Claude Code skips this rule: the closing parenthesis is missing.
user directory ../lib → Adds ~/lib to the workspace
user soft-deny $defaults → Stands for the built-in soft deny rules
user hard-deny Keys: never upload one → In auto mode the classifier blocks this, whatever you ask.`

func TestOf(t *testing.T) {
	for line := range strings.SplitSeq(strings.TrimSpace(table), "\n") {
		entry, want, _ := strings.Cut(line, " → ")
		words := strings.SplitN(entry, " ", 3)
		got := meaning.Of(model.List(words[1]), words[2], model.Scope(words[0]), places)
		if !strings.HasPrefix(filepath.ToSlash(got), want) {
			t.Errorf("%s\n got %s\nwant %s", entry, got, want)
		}
	}
}
