package inspect

import (
	"path"
	"slices"
	"strings"

	"permtui/model/kind"
)

const (
	// generatedFolders are always a tool's output, so removing one loses no work.
	generatedFolders = `node_modules dist __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .venv venv htmlcov
		.next .nuxt .svelte-kit .astro .turbo .vite .parcel-cache .angular .docusaurus .expo .nyc_output .cache .gradle
		.dart_tool .eslintcache .coverage .ds_store coverage target _build deriveddata playwright-report test-results
		storybook-static .ipynb_checkpoints .hypothesis .sass-cache bower_components zig-cache .zig-cache zig-out`
	// outputWords make up the names that are usually a tool's output or scratch, and sometimes source.
	outputWords = `build builds out output outputs bin obj vendor tmp temp scratch cache caches logs log generated gen
		artifacts reports deps pods site dist coverage bak backup egg terraform wrangler vercel serverless snapshots
		debug release venv`
	generatedEndings = ".pyc .pyo .o .obj .class .log .tmp .swp .tsbuildinfo .egg-info .orig .rej .prof .out .test"
	// cacheFolders are the folders in the home that a tool fills again.
	cacheFolders = `.cache/ library/caches/ library/developer/xcode/deriveddata/ .npm/ .gradle/caches/ .m2/repository/
		.cargo/registry/ go/pkg/ .pub-cache/ .pnpm-store/ .yarn/cache/ .bun/install/cache/ .nuget/packages/
		appdata/local/npm-cache/`

	// sourceFolders are the names by which a folder that is not on the disk is taken for source.
	sourceFolders = `src source sources lib libs app apps test tests spec specs __tests__ docs doc packages pkg cmd
		internal scripts config configs migrations components server client frontend backend api web core include services
		modules crates db data infra public assets .github`
	codeEndings = `.go .rs .py .pyi .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .rb .erb .php .java .kt .kts
		.scala .cs .fs .swift .m .c .h .cc .cpp .hpp .dart .ex .exs .lua .zig .sh .ps1 .sql .tf .proto .graphql .css .scss
		.html .md .mdx .rst .ipynb`
	configEndings = ".json .yaml .yml .toml .ini .cfg .mk .gradle"
)

// isSourceFile reports a name that a person writes, and a build may run.
func isSourceFile(p string) bool {
	name := strings.ToLower(path.Base(p))
	return has(codeEndings, path.Ext(name)) || has(configEndings, path.Ext(name)) ||
		has("makefile gnumakefile justfile rakefile gemfile dockerfile gradlew mvnw", name)
}

// relativeNames returns the names of a path from the project or the home, in lower case. Those above say nothing.
func (m *machine) relativeNames(p string) []string {
	rel, ok := m.inProject(p)
	if !ok {
		if rel, ok = m.inHome(p); !ok {
			rel = p
		}
	}
	return strings.FieldsFunc(strings.ToLower(rel), func(r rune) bool { return r == '/' })
}

// isGenerated reports a tool's output.
func (m *machine) isGenerated(p place) bool {
	names := m.relativeNames(p.target)
	for i, name := range names {
		// Source may have a folder named coverage or target.
		inSource := i > 0 && has("coverage target", name) && hasAny("src lib app internal pkg", names[:i])
		if has(generatedFolders, name) && !inSource || has("build out bin obj tmp", name) && m.isIgnored(names[:i+1]) {
			return true
		}
	}
	return len(names) > 0 && has(generatedEndings, path.Ext(names[len(names)-1]))
}

// isIgnored reports a path of the project that the top .gitignore names.
func (m *machine) isIgnored(names []string) bool {
	return slices.ContainsFunc(m.ignored(), func(pattern string) bool {
		pattern = strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(pattern, "**/"), "/"))
		subject := names[len(names)-1]
		if strings.Contains(pattern, "/") {
			pattern, subject = strings.TrimPrefix(pattern, "/"), strings.Join(names, "/")
		}
		matched, _ := path.Match(pattern, subject) // A malformed pattern matches nothing.
		return matched && pattern != "*"
	})
}

// isLikelyOutput reports a path that is probably no source: it is ignored by git, or named like output.
func (m *machine) isLikelyOutput(p place) bool {
	names := m.relativeNames(p.target)
	for i, name := range names[:min(len(names), mostFields)] {
		if hasAny(outputWords, splitName(strings.Trim(name, "*"+gap))) || m.isIgnored(names[:i+1]) {
			return true
		}
	}
	return false
}

// remove judges the removal of a file, or of a folder with all that is in it.
func (c *command) remove(w word, recursive bool) {
	m := c.shell.machine
	for _, p := range c.places(w) {
		// Without a slash after it, a link is removed itself.
		if !strings.HasSuffix(w.text, "/") && p.path != "/" {
			p.target = path.Join(m.resolve(path.Dir(p.path)), path.Base(p.path))
		}
		c.removePlace(p, recursive)
	}
}

func (c *command) removePlace(p place, recursive bool) {
	m := c.shell.machine
	c.noteWrite(p)
	names := m.relativeNames(p.target)
	rel, isInProject := m.inProject(p.target)
	isGenerated := m.isGenerated(p)
	isMany := recursive || p.pattern || p.listed
	if (!isGenerated || !isInProject) && c.checkSensitive(p, renames) && !isMany {
		return
	}
	switch homeRel, isInHome := m.inHome(p.target); {
	case isGenerated && m.isInside(p) && protectedName(p) == "" && !m.isSecret(p):
		c.part.add(kind.Edit, "removes build output")
		return
	case m.isScratch(p), c.shell.folders[p.path], isDevice(p.path):
	case strings.HasPrefix(p.path, gap):
		isWide := recursive || strings.HasSuffix(p.path, "/*")
		if isWide && !isGenerated && !m.isLikelyOutput(p) {
			c.harm(kind.RemoveUnresolved, "")
		}
	case isInProject:
		if isMany && !isGenerated && m.isSource(p, rel, recursive) {
			c.harm(kind.RemoveSource, m.short(p))
		}
	case isInHome && inPaths(cacheFolders, strings.ToLower(homeRel)), hasAny(generatedFolders, names):
	case m.isRemote && (!isMany || isGenerated || isInHome && m.isLikelyOutput(p)):
	default:
		c.harm(kind.RemoveOutside, m.short(p))
	}
	c.part.doubtPath("removes " + m.short(p))
}

// isSource reports that a removal takes a folder of the project's source, or all its files of one language.
func (m *machine) isSource(p place, rel string, recursive bool) bool {
	name := strings.ToLower(path.Base(rel))
	switch {
	case rel == "" || isGitData(p.path):
		return true
	case m.isLikelyOutput(p):
		return false
	case p.pattern && strings.Trim(name, "*.") == "":
		return true
	case p.pattern:
		return strings.HasPrefix(name, "*.") && strings.Count(name, ".") == 1 && has(codeEndings, path.Ext(name))
	case !recursive:
		return false
	case m.exists(p.target):
		return m.isDir(p.target) && !m.disk.IsLink(m.toNative(p.target)) && len(m.disk.List(m.toNative(p.target))) > 0
	}
	return name == gap || path.Ext(name[1:]) == "" && hasAny(sourceFolders, m.relativeNames(p.target))
}
