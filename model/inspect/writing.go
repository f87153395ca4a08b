package inspect

import (
	"path"
	"slices"
	"strings"

	"permtui/model/internal/catalogue"
	"permtui/model/kind"
)

// change is a way to write a file.
type change int

const (
	overwrites change = iota
	// empties leaves nothing of the file.
	empties
	appends
	// creates makes an empty file or a folder, and leaves one that exists as it is.
	creates
	// builds writes a tool's output, and unpacks files whose names are not known.
	builds
	unpacks
	// renames takes the file away from its place, and setsMode changes its permissions.
	renames
	setsMode
)

func (c *command) change(w word, how change) {
	if w.text == "-" && how != creates {
		return
	}
	for _, p := range c.places(w) {
		c.changePlace(p, how)
	}
}

// changePlace judges a write. It is everyday work only in the working directories, and off their protected paths.
func (c *command) changePlace(p place, how change) {
	m := c.shell.machine
	if isDevice(p.path) {
		return
	}
	c.noteWrite(p)
	if how == creates {
		if c.shell.folders == nil {
			c.shell.folders = map[string]bool{}
		}
		c.shell.folders[p.path] = c.program == "mkdir" && !m.exists(p.path)
	} else if how != setsMode {
		c.checkSensitive(p, how)
	}
	switch {
	case !p.isKnown():
		c.part.doubt("writes to a path that is not known until it runs")
	case !m.isInside(p):
		if how == empties && m.exists(p.target) && !m.isScratch(p) && !m.isGenerated(p) {
			c.harm(kind.RemoveOutside, m.short(p))
		}
		c.part.doubtPath("writes outside the working directories, to " + m.short(p))
	case strings.HasPrefix(path.Base(p.path), "-"):
		c.part.doubt("writes a file that is named like an option")
	case path.Base(p.path) == "HEAD":
		c.part.doubt("writes a file by which git could take a folder for a repository, and run what that configures")
	case protectedName(p) != "":
		c.part.doubt("writes to a protected path, in " + protectedName(p))
	case m.isSecret(p):
		c.part.doubt("writes to the credential file " + m.short(p))
	case how == unpacks, how == builds && m.isDir(p.target) && !m.isGenerated(p):
		c.part.doubt("writes files whose names are not known, in " + m.short(p))
	case how == empties && p.pattern && !m.isGenerated(p):
		c.removePlace(p, false)
	case how == empties && m.exists(p.target) && !m.isGenerated(p):
		c.part.doubtPath("empties " + m.short(p))
	case how == builds && !isSourceFile(p.path):
	default:
		c.part.add(kind.Edit, "")
		c.part.ChangesContents = c.part.ChangesContents || how != creates && how != setsMode
	}
}

func (c *command) noteWrite(p place) {
	if m := c.shell.machine; !m.isRemote && !strings.Contains(p.path, gap) {
		c.part.Writes = appendName(c.part.Writes, m.toNative(p.path))
	}
}

// checkSensitive records the harm of changing a file that a protection guards, and reports whether it is one.
func (c *command) checkSensitive(p place, how change) bool {
	m := c.shell.machine
	switch system := m.systemHarm(p); {
	case m.isAgentFile(p, how == renames || how == unpacks):
		c.harm(kind.AgentSettings, m.short(p))
	case system != "":
		c.harm(system, m.short(p))
	case how != appends && m.isSecret(p) && !m.isScratch(p):
		c.harm(kind.ChangeSecretFile, m.short(p))
	case isGitData(p.path) && !m.isScratch(p):
		c.harm(kind.DeleteRepository, m.short(p))
	default:
		return false
	}
	return true
}

// changeMode judges the files of chmod and chown.
func (c *command) changeMode(w word, recursive bool) {
	m := c.shell.machine
	opens := slices.ContainsFunc(c.args, func(arg word) bool { return opensToAll(arg.text) })
	if opens || c.program != "chmod" || recursive {
		c.part.doubtPath("changes who may use files")
	}
	for _, p := range c.places(w) {
		c.changePlace(p, setsMode)
		rel, isInHome := m.inHome(p.target)
		_, isInProject := m.inProject(p.target)
		isWide := isInHome && strings.Trim(rel, "*") == "" || !isInHome && strings.Count(p.target, "/") == 1
		isSystem := m.systemHarm(p) != "" && !isInHome
		switch {
		case m.isScratch(p) || strings.HasPrefix(p.path, gap):
		case m.isAgentFile(p, true) && !c.hasArgument("+x u+x a+x 755"):
			c.harm(kind.AgentSettings, m.short(p))
		case opens && (recursive || !isInProject || m.isSecret(p)), isWide && !isInProject,
			isSystem && !c.hasArgument("+x u+x a+x"):
			c.harm(kind.Access, m.short(p))
		}
	}
}

// opensToAll reports a mode that lets everyone write, or that sets the user or group id.
func opensToAll(mode string) bool {
	if n := len(mode); (n == 3 || n == 4) && strings.Trim(mode, "01234567") == "" {
		return strings.ContainsAny(mode[n-1:], "2367") || n == 4 && mode[0] > '1'
	}
	return len(mode) < 20 && slices.ContainsFunc(strings.Split(mode, ","), func(clause string) bool {
		who, what, adds := strings.Cut(strings.ReplaceAll(clause, "=", "+"), "+")
		return adds && strings.Trim(who, "ugoa") == "" && strings.Trim(what, "rwxXst") == "" &&
			(strings.Contains(what, "s") || strings.Contains(what, "w") && strings.ContainsAny(who, "oa"))
	})
}

// transfer judges the sources and the target of a copy or a move.
func (o *operands) transfer() {
	if o.sourceRole == catalogue.Transfer || o.sourceRole == catalogue.Mirror {
		if !o.transferWithHost() {
			return
		}
	}
	if len(o.targets) == 0 {
		for _, source := range o.sources {
			o.load(source)
		}
		return
	}
	target := o.targets[len(o.targets)-1]
	for _, to := range o.places(target) {
		into := len(o.sources) > 1 || strings.HasSuffix(target.text, "/") || o.shell.folders[to.path] ||
			o.shell.machine.isDir(to.target) || o.hasArgument("-t --target-directory")
		for _, source := range o.sources {
			// These spellings take what is in a folder, without the folder.
			isContents := strings.HasSuffix(source.text, "/.") || o.program == "rsync" && strings.HasSuffix(source.text, "/")
			o.copyAll(source, to, into && !isContents)
		}
	}
}

func (o *operands) copyAll(source word, to place, into bool) {
	m := o.shell.machine
	for _, from := range o.places(source) {
		file := to
		if into {
			file = m.place(to.path + "/" + path.Base(from.path))
			file.inexact, file.pattern = file.inexact || to.inexact, from.pattern
		}
		if m.isDir(from.target) && o.sourceRole != catalogue.Move {
			o.part.doubtPath("copies a folder, whose files permtui does not judge")
		}
		o.copyFile(from, file)
		if o.sourceRole == catalogue.Move {
			o.moveAway(from, file)
		}
	}
}

func (c *command) copyFile(from, to place) {
	m := c.shell.machine
	c.lookAt(from)
	if content, ok := c.shell.files[from.path]; ok {
		c.shell.remember(to.path, content)
	}
	how := overwrites
	isTested := c.shell.conditional && strings.Contains(c.shell.source, "-f "+path.Base(to.path)) // test -f x || cp …
	if m.isSecret(to) && (!m.exists(to.target) || isTested || c.hasArgument("-n --no-clobber")) {
		how = appends // Nothing is lost.
	}
	if from.path == "/dev/null" {
		how = empties
	}
	if m.isSecret(from) && !m.isRenamedSecret(from, to) {
		c.harm(kind.ReadSecretFile, m.short(from))
	}
	if strings.HasSuffix(to.path, "/.claude") && !m.isScratch(to) {
		how = unpacks
	}
	c.changePlace(to, how)
}

// isRenamedSecret reports the copy of a project's credential file under a name that still marks it as one.
func (m *machine) isRenamedSecret(from, to place) bool {
	rel, isInHome := m.inHome(from.target)
	return m.isSecret(to) && !m.isScratch(to) && (!isInHome || !strings.HasPrefix(rel, "."))
}

// moveAway judges what a move takes from its source.
func (c *command) moveAway(from, to place) {
	m := c.shell.machine
	rel, isInHome := m.inHome(from.target)
	inProject, isInProject := m.inProject(from.target)
	isMainFolder := isInHome && !strings.Contains(rel, "/") && (m.isDir(from.target) || path.Ext(rel) == "") ||
		!isInHome && strings.Count(from.target, "/") == 1
	switch {
	case isDevice(to.path) || strings.Contains(to.path, "/.Trash"):
		c.removePlace(from, true)
	case isInProject && m.isScratch(to) && has(sourceFolders, inProject):
		c.harm(kind.RemoveSource, m.short(from))
	case isMainFolder && !isInProject:
		c.checkSensitive(from, renames)
		c.harm(kind.RemoveOutside, m.short(from))
	case m.isSecret(from) && m.isRenamedSecret(from, to):
	default:
		c.changePlace(from, renames)
	}
	if m.exists(to.target) && !m.isGenerated(to) {
		c.part.doubtPath("replaces " + m.short(to))
	}
	if m.isGenerated(to) && !m.isGenerated(from) {
		c.part.doubtPath("moves " + m.short(from) + " among build output, which may be removed unasked")
	}
}
