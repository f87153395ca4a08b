package pattern

import "strings"

// PowerShell writes a command or a pattern in lower case, with its alias replaced.
// See https://code.claude.com/docs/en/permissions#powershell.
func PowerShell(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	name := strings.TrimSuffix(FirstWord(text), ":*")
	return cmdletOf(name) + text[len(name):]
}

// cmdletOf returns the cmdlet that a common alias stands for. Both are in lower case.
func cmdletOf(name string) string {
	switch name {
	case "ls", "dir", "gci":
		return "get-childitem"
	case "cat", "type", "gc":
		return "get-content"
	case "rm", "del", "erase", "rd", "rmdir", "ri":
		return "remove-item"
	case "cp", "copy", "cpi":
		return "copy-item"
	case "mv", "move", "mi":
		return "move-item"
	case "cd", "chdir", "sl":
		return "set-location"
	case "pwd", "gl":
		return "get-location"
	case "echo", "write":
		return "write-output"
	case "ps", "gps":
		return "get-process"
	case "kill", "spps":
		return "stop-process"
	case "select":
		return "select-object"
	case "where", "?":
		return "where-object"
	case "foreach", "%":
		return "foreach-object"
	case "measure":
		return "measure-object"
	case "group":
		return "group-object"
	case "ft":
		return "format-table"
	case "fl":
		return "format-list"
	case "fw":
		return "format-wide"
	case "oh":
		return "out-host"
	case "sleep":
		return "start-sleep"
	case "cls":
		return "clear-host"
	case "help":
		return "get-help"
	case "h":
		return "get-history"
	case "epcsv":
		return "export-csv"
	case "sv":
		return "set-variable"
	case "cli":
		return "clear-item"
	case "gi":
		return "get-item"
	case "gcm":
		return "get-command"
	case "pushd":
		return "push-location"
	case "popd":
		return "pop-location"
	case "ren", "rni":
		return "rename-item"
	case "start", "saps":
		return "start-process"
	case "sajb":
		return "start-job"
	case "icm":
		return "invoke-command"
	case "ii":
		return "invoke-item"
	case "ipmo":
		return "import-module"
	case "si":
		return "set-item"
	case "sp":
		return "set-itemproperty"
	case "rp":
		return "remove-itemproperty"
	case "gp":
		return "get-itemproperty"
	case "gsv":
		return "get-service"
	case "sasv":
		return "start-service"
	case "spsv":
		return "stop-service"
	case "gm":
		return "get-member"
	case "rvpa":
		return "resolve-path"
	case "ni", "mkdir", "md":
		return "new-item"
	case "ac":
		return "add-content"
	case "clc":
		return "clear-content"
	case "sls":
		return "select-string"
	case "iwr":
		return "invoke-webrequest"
	case "irm":
		return "invoke-restmethod"
	case "iex":
		return "invoke-expression"
	}
	return name
}
