package catalogue

import (
	"fmt"
	"strings"

	"permtui/model/internal/wordlist"
)

// Role says what a program takes an operand, or an option's value, for. data/README.md describes each.
type Role string

// Roles of plain words.
const (
	Text     Role = "text"
	Word     Role = "word"
	Print    Role = "print"
	Variable Role = "variable"
	Which    Role = "program"
	Every    Role = "every"
)

// Roles of paths.
const (
	Path     Role = "path"
	Load     Role = "load"
	Show     Role = "show"
	Search   Role = "search"
	Include  Role = "include"
	Archive  Role = "archive"
	Write    Role = "write"
	Append   Role = "append"
	Create   Role = "create"
	Artifact Role = "artifact"
	Unpack   Role = "unpack"
	Mode     Role = "mode"
	ModeTree Role = "mode-tree"
	Remove   Role = "remove"
	Tree     Role = "tree"
	Copy     Role = "copy"
	Move     Role = "move"
	Target   Role = "target"
	Dir      Role = "dir"
	Revision Role = "revision"
	Checkout Role = "checkout"
	DiskCopy Role = "dd"
)

// Roles of what is on, or goes to, the network.
const (
	URL        Role = "url"
	Host       Role = "host"
	Remote     Role = "remote"
	Endpoint   Role = "endpoint"
	Repository Role = "repository"
	SSHOption  Role = "ssh-option"
	Method     Role = "method"
	Send       Role = "send"
	Data       Role = "data"
	Download   Role = "download"
	Transfer   Role = "transfer"
	Mirror     Role = "mirror"
)

// Roles of text in another language.
const (
	Shell       Role = "shell"
	RemoteShell Role = "remote-shell"
	SQLFile     Role = "sql-file"
	Code        Role = "code"
	SQL         Role = "sql"
	Sed         Role = "sed"
	Awk         Role = "awk"
	Jq          Role = "jq"
	GraphQL     Role = "graphql"
	GitSetting  Role = "git-setting"
	Task        Role = "task"
	Database    Role = "database-file"
)

// Roles that take all remaining words, options included.
const (
	Command          Role = "command"
	Package          Role = "package"
	ContainerCommand Role = "container-command"
	RemoteLine       Role = "remote-line"
	ShellLine        Role = "shell-line"
	ShellCommand     Role = "shell-command"
	ShellFile        Role = "shell-file"
	CodeFile         Role = "code-file"
	PowerShell       Role = "powershell"
	FindExpression   Role = "find"
	Xargs            Role = "xargs"
	Script           Role = "script"
	Rest             Role = "rest"
)

const (
	singleRoles = `text word print variable program every path load show search include archive write append create
		artifact unpack mode mode-tree remove tree copy move target dir revision checkout dd url host remote
		endpoint send data repository ssh-option method download transfer mirror shell code sql sed awk jq
		graphql git-setting task database-file remote-shell sql-file`
	restRoles = `command package container-command remote-line shell-line shell-command shell-file code-file powershell
		find xargs script rest`
)

// TakesRest reports whether the role takes all the words that remain.
func (r Role) TakesRest() bool { return wordlist.Has(restRoles, string(r)) }

func parseRole(token string) (Role, error) {
	name := strings.TrimSuffix(strings.TrimPrefix(token, "<"), ">")
	if len(name) != len(token)-2 || !wordlist.Has(singleRoles, name) && !wordlist.Has(restRoles, name) {
		return "", fmt.Errorf("%s is no role", token)
	}
	return Role(name), nil
}
