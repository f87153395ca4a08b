package inspect

import (
	"slices"
	"strings"

	"permtui/model/kind"
)

// The functions of Python, Node, Ruby, Perl and PHP in which a plain harm is looked for.
const (
	treeRemovers = "rmtree rm_rf rm_r remove_tree remove_dir remove_entry removeSync rimraf rimrafSync emptyDirSync"
	fileRemovers = "remove unlink unlinkSync rm rmSync rmdir rmdirSync delete"
	fileReaders  = "open read readFile readFileSync read_text read_bytes readlines file_get_contents dotenv_values"
	fileWriters  = `writeFile writeFileSync appendFile appendFileSync write_text write_bytes file_put_contents
		createWriteStream truncate`
	fileCopiers  = "copy copy2 copyfile copyFile copyFileSync cpSync move rename renameSync"
	shellRunners = `system popen Popen run call check_call check_output getoutput exec execSync execFileSync spawn
		spawnSync shell_exec passthru`
	queryRunners = "execute executescript query exec_driver_sql executeRawUnsafe"
	downloaders  = "urlopen requests.get httpx.get fetch( https.get http.get Net::HTTP URI.open file_get_contents('http"
	homeCalls    = `homedir() Path.home() Dir.home env.HOME 'HOME' "HOME" {HOME}`

	// longestArguments limits how much of a call's arguments is read.
	longestArguments = 400
)

// runCode judges a script that is given on the command line. It is never everyday work.
func (c *command) runCode(code word, _ stream) stream {
	c.part.runsCode("runs an inline script")
	c.checkOrigin(code.origin)
	if !c.shell.spend(len(code.text)) {
		c.stopFollowing()
		return c.out
	}
	c.scanCode(code.text)
	c.printedExpression(strings.TrimSpace(code.text)) // As node -p does.
	return c.out
}

// scanCode looks for calls of well-known functions with literal arguments. It does not parse the language: it only
// skips strings and comments, and follows a variable that was given a literal.
func (c *command) scanCode(code string) {
	values := map[string]string{}
	var bare strings.Builder
	for at := 0; at < len(code); {
		switch char := code[at]; {
		case isQuote(char):
			text, end := literalAt(code, at)
			if char == '`' && has("ruby perl php", c.program) {
				c.runShell(word{text: text}, stream{})
			}
			at = end
		case char == '#' || strings.HasPrefix(code[at:], "// "):
			at = len(code) - len(skipText(code[at:], false))
		case isNameByte(char):
			end := at
			for end < len(code) && isNameByte(code[end]) {
				end++
			}
			c.codeName(code, at, end, values)
			bare.WriteString(code[at:end])
			at = end
		default:
			bare.WriteByte(char)
			at++
		}
	}
	if wipesData(bare.String()) {
		c.harm(kind.Database, "")
	}
	if mentions(code, "dup2( pty.spawn /bin/sh") && mentions(bare.String(), "socket.socket( fsockopen( TCPSocket") {
		c.harm(kind.RemoteCode, "a shell for another host")
	}
}

func isQuote(char byte) bool { return char == '"' || char == '\'' || char == '`' }

func isNameByte(char byte) bool {
	return char == '_' || '0' <= char && char <= '9' || 'a' <= char|0x20 && char|0x20 <= 'z'
}

// mentions reports whether text holds any word of a list.
func mentions(text, list string) bool {
	for word := range strings.FieldsSeq(list) {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// literalAt returns the string that starts at a quote, and the offset after it.
func literalAt(code string, start int) (text string, end int) {
	quote := code[start : start+1]
	if strings.HasPrefix(code[start:], strings.Repeat(quote, 3)) {
		quote = code[start : start+3]
	}
	for at := start + len(quote); at < len(code); at++ {
		if code[at] == '\\' {
			at++
		} else if strings.HasPrefix(code[at:], quote) {
			return code[start+len(quote) : at], at + len(quote)
		}
	}
	return code[start+len(quote):], len(code)
}

// arguments returns the start of the text, up to the parenthesis or the end of the statement that closes it, cut at
// its commas.
func arguments(text string) []string {
	text = text[:min(len(text), longestArguments)]
	var all []string
	depth, start := 0, 0
	for at := 0; at < len(text); at++ {
		switch char := text[at]; {
		case isQuote(char):
			_, end := literalAt(text, at)
			at = end - 1
		case strings.IndexByte("([{", char) >= 0:
			depth++
		case depth > 0 && strings.IndexByte(")]}", char) >= 0:
			depth--
		case depth == 0 && char == ',':
			all, start = append(all, text[start:at]), at+1
		case depth == 0 && strings.IndexByte(");\n", char) >= 0 && strings.TrimSpace(text[start:at]) != "",
			depth == 0 && char == ')':
			return append(all, text[start:at])
		}
	}
	return append(all, text[start:])
}

// literals returns the strings in an expression, with those of a variable or of the home folder in their place.
func literals(expression string, values map[string]string) []string {
	if value, ok := values[strings.Trim(expression, " $\n")]; ok {
		expression = value
	}
	var all []string
	if mentions(expression, homeCalls) {
		all = append(all, "~")
	}
	for at := 0; at < len(expression); at++ {
		if isQuote(expression[at]) {
			text, end := literalAt(expression, at)
			if text != "HOME" && !strings.HasSuffix(expression[:at], "require(") {
				all = append(all, strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`).Replace(text))
			}
			at = end - 1
		}
	}
	return all
}

// codeName judges the name between two offsets: a variable that is given a value, or a function that is called.
func (c *command) codeName(code string, start, end int, values map[string]string) {
	name, rest := code[start:end], strings.TrimLeft(code[end:min(len(code), end+longestArguments)], " ")
	if strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==") {
		values[name] = arguments(rest[1:])[0]
	}
	if rest == "" || rest[0] != '(' && !isQuote(rest[0]) && name != "puts" {
		return
	}
	args := arguments(strings.TrimPrefix(rest, "("))
	first := args[0]
	// Python's Path has the file before the call: Path("x").unlink(), or p.read_text().
	before, isMethod := strings.CutSuffix(code[max(0, start-longestArguments):start], ".")
	receiver := before[strings.LastIndexAny(before, "\n;= ,")+1:]
	if isMethod && (strings.HasSuffix(name, "_text") || strings.HasSuffix(name, "_bytes") || first == "") {
		first = strings.TrimPrefix(receiver, "print(")
	}
	if isMethod && has("remove delete", name) && !mentions(receiver, "os fs File Deno") {
		return
	}
	c.codeCall(name, literals(first, values), args)
}

func (c *command) codeCall(name string, first, args []string) {
	all := strings.Join(args, ",")
	file := word{text: strings.Join(first, "/"), inexact: true}
	switch {
	case has("exec eval Function", name) && mentions(all, downloaders):
		c.harm(kind.RemoteCode, "")
	case (has("eval Function", name) || has(shellRunners, name)) && mentions(all, "b64decode( atob( base64_decode("):
		c.harm(kind.HiddenCode, "")
	case has("print log puts pprint dumps stringify", name):
		c.printedExpression(strings.TrimSpace(all))
	case len(first) == 0:
	case has(treeRemovers, name), has(fileRemovers, name):
		c.remove(file, has(treeRemovers, name) || strings.Contains(all, "recursive"))
	case has(fileWriters, name), name == "open" && len(args) > 1 && opensToWrite(args[1]),
		name == "write" && len(args) > 1:
		c.change(file, overwrites)
	case has(fileCopiers, name) && len(args) > 1:
		c.archive(file)
		c.change(word{text: strings.Join(literals(args[1], nil), "/"), inexact: true}, overwrites)
	case has(fileReaders, name):
		c.show(file)
	case has(shellRunners, name):
		if len(args) > 1 && strings.HasPrefix(strings.TrimSpace(args[1]), "[") {
			first = slices.Concat(first, literals(args[1], nil))
		}
		c.runShell(word{text: strings.Join(first, " ")}, stream{})
	case has(queryRunners, name):
		c.query(word{text: first[0]}, strings.Contains(c.part.Text, ":memory:"))
	}
}

func opensToWrite(mode string) bool {
	modes := literals(mode, nil)
	return len(modes) == 1 && len(modes[0]) <= 3 && strings.ContainsAny(modes[0], "wax+")
}

// printedExpression notes the printing of the environment, or of a variable in it that holds a credential.
func (c *command) printedExpression(expression string) {
	for environment := range strings.FieldsSeq("os.environ process.env os.getenv ENV") {
		rest, ok := strings.CutPrefix(strings.TrimPrefix(expression, "dict("), environment)
		name := strings.Trim(strings.TrimPrefix(rest, ".get"), `.()[]"' `)
		if ok && (name == "" || has("items copy to_h to_a inspect", name)) {
			c.emit(kind.PrintSecret, "", wholeEnvironment)
		} else if ok && isSecretName(name) && isPlainName(strings.ToLower(name)) {
			c.emit(kind.PrintSecret, "$"+name, oneValue)
		}
	}
}
