package decide

import (
	"maps"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/document"
	"permtui/model/internal/rule"
	"permtui/model/jsontree"
)

// skill is a skill or a slash command, defined by the user or the project.
// See https://code.claude.com/docs/en/skills.
type skill struct {
	file string
	// promptingKey is the front matter key that makes Claude Code ask before the skill starts, if there is one.
	promptingKey string
	// allowed holds its allowed-tools.
	allowed []*jsontree.Node
	// unread says why its file could not be read, if so.
	unread string
}

// findSkills returns the skills by name. The user's win over the project's, and a skill over a command.
func findSkills(places model.Places, disk model.Disk) map[string]skill {
	const deepest = 3
	skills, join := map[string]skill{}, places.System.Join
	read := func(name, file string) {
		data, err := disk.Read(file)
		if err != nil {
			skills[name] = skill{file: file, unread: places.Unread(file, err)}
			return
		}
		front, err := document.FrontMatter(data)
		if data == nil || err != nil {
			return
		}
		s := skill{file: file, allowed: document.ToolRules(front.Find("allowed-tools"))}
		for _, key := range []string{"hooks", "disallowed-tools", "allowed-tools"} {
			if front.Find(key).String() != "" {
				s.promptingKey = key
			}
		}
		skills[name] = s
		if alias := front.Find("name").String(); alias != "" && skills[alias].file == "" {
			skills[alias] = s
		}
	}
	var commands func(dir, prefix string)
	commands = func(dir, prefix string) {
		for _, entry := range disk.List(dir) {
			if name, ok := strings.CutSuffix(entry, ".md"); ok {
				read(prefix+name, join(dir, entry))
			} else if strings.Count(prefix, ":") < deepest {
				commands(join(dir, entry), prefix+entry+":")
			}
		}
	}
	homes := []string{join(places.Root, ".claude"), join(places.Cwd, ".claude"), places.ConfigDir}
	for _, home := range homes {
		commands(join(home, "commands"), "")
	}
	for _, home := range homes {
		for _, name := range disk.List(join(home, "skills")) {
			read(name, join(home, "skills", name, "SKILL.md"))
		}
	}
	return skills
}

func (j *judgement) skillDefault() ruling {
	r := allowed("A skill that only gives instructions needs no rule.")
	switch s, found := j.skills()[strings.TrimPrefix(j.req.subject, "/")]; {
	case !found:
		r.doubt = "permtui does not find this skill's file. One that brings its own tool permissions or hooks asks first."
	case s.unread != "":
		r.doubt = s.unread + ". A skill that brings its own tool permissions or hooks asks first."
	case s.promptingKey != "":
		return ruling{why: "The skill has " + s.promptingKey + " in " + j.tilde(s.file) +
			", so it needs an allow rule to start."}
	}
	return r
}

// skillMisses adds the skills whose allowed-tools would allow a call that nothing else has decided.
func (j *judgement) skillMisses(m *misses) {
	if j.settings.On(model.ManagedRulesOnly) || j.auto && j.req.line != nil {
		return
	}
	skills := j.skills()
	for _, name := range slices.Sorted(maps.Keys(skills)) {
		for _, n := range skills[name].allowed {
			entry := &model.Entry{
				Origin: model.Origin{Scope: model.Local, File: skills[name].file, Line: n.Line()},
				List:   model.Allow,
				Text:   n.Scalar(),
			}
			if r := rule.Compile(entry); r.Err == nil && j.runsWith(n.Scalar()) {
				where := j.settings.Places.Where(entry.Origin)
				m.addText("While the skill " + name + " runs, " + n.Scalar() + " in its allowed-tools allows this (" + where + ").")
				break
			}
		}
	}
}
