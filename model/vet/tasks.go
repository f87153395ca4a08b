package vet

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/model/internal/document"
	"permtui/model/jsontree"
)

// taskTable is the place of a file's named commands, such as "scripts" in package.json.
type taskTable struct{ file, key string }

// taskCommands holds those commands on both sides. isBroken reports that either side cannot be parsed.
type taskCommands struct {
	was, is  map[string]File
	isBroken bool
}

func (t *tracer) commandsOf(table taskTable) taskCommands {
	commands, known := t.commands[table]
	if !known {
		was, baseErr := namedCommands(t.base, table.file, table.key)
		is, headErr := namedCommands(t.head, table.file, table.key)
		commands = taskCommands{was: was, is: is, isBroken: baseErr != nil || headErr != nil}
		t.commands[table] = commands
	}
	return commands
}

// followTasks compares the named commands of a file that any of the arguments may run.
func (t *tracer) followTasks(file, key string, args []string) {
	commands := t.commandsOf(taskTable{file, key})
	if commands.isBroken {
		// Its commands cannot be told apart, so any change counts, and any value may run.
		text, _ := t.compareFile(file)
		for line := range strings.Lines(string(text)) {
			t.followTask(strings.Trim(line[strings.Index(line, "=")+1:], " \"'\r\n"), path.Dir(file))
		}
		return
	}
	was, is := commands.was, commands.is
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(names)
	for _, name := range names {
		script := change{file: file, part: "the script " + quote(name)}
		if t.seen[script] || !slices.ContainsFunc(args, func(arg string) bool { return runsScript(arg, name) }) {
			continue
		}
		t.seen[script] = true
		if script.how = difference(was[name], is[name]); script.how != "" {
			t.changes = append(t.changes, script)
			continue
		}
		t.followTask(string(is[name].Data), path.Dir(file))
	}
}

// followTask follows one named command, which is a shell line or a Python entry point such as "app.cli:main".
func (t *tracer) followTask(command, dir string) {
	in := textContext{dirs: []string{dir}, isCommand: true}
	t.followText(command, in)
	if module, _, isEntryPoint := strings.Cut(command, ":"); isEntryPoint {
		in.dirs = append(in.dirs, path.Join(dir, "src"))
		t.followModules(moduleFiles(module, ".py"), in)
	}
}

// runsScript reports whether a task runner's argument, which may be a pattern such as "lint:*", starts a named command.
func runsScript(arg, name string) bool {
	if arg == "t" { // Short for test, in npm and pnpm.
		arg = "test"
	}
	return slices.ContainsFunc([]string{arg, "pre" + arg, "post" + arg}, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		return matches || pattern == name
	})
}

// namedCommands returns each named command of a file as if it were a file itself, so that difference can compare it.
func namedCommands(side Tree, file, key string) (map[string]File, error) {
	members, err := commandNodes(side.File(file).Data, file, key)
	commands := map[string]File{}
	for _, m := range members {
		commands[m.Name()] = File{Exists: true, Data: append(commands[m.Name()].Data, asLines(m)...)}
	}
	return commands, err
}

// commandNodes returns the members of one object of a JSON file. Any other file is TOML, where it returns those of
// every table whose name ends in the key, such as [tool.poetry.scripts].
func commandNodes(data []byte, file, key string) ([]*jsontree.Node, error) {
	if path.Ext(file) == ".json" {
		root, err := document.JSON(data)
		return root.Find(key).All(), err
	}
	root, err := document.TOML(data)
	if err != nil {
		return nil, err
	}
	return membersOfTables(root, key), nil
}

// asLines writes a command, or each name and value of the table or the list that defines it, on a line of its own.
// A list may also be the words of one command.
func asLines(n *jsontree.Node) string {
	var b strings.Builder
	if n.Kind() == jsontree.Array {
		b.WriteString(n.String() + "\n")
	}
	for _, child := range n.All() {
		b.WriteString(child.Name() + "\n" + asLines(child))
	}
	return b.String() + n.Scalar() + "\n"
}

func membersOfTables(table *jsontree.Node, suffix string) []*jsontree.Node {
	if strings.HasSuffix(table.Name(), suffix) {
		return table.Members()
	}
	var members []*jsontree.Node
	for _, inner := range table.Members() {
		members = append(members, membersOfTables(inner, suffix)...)
	}
	return members
}
