package decide

import (
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// The tools that the decision treats specially.
const (
	toolBash       = "Bash"
	toolMonitor    = "Monitor"
	toolPowerShell = "PowerShell"
	toolRead       = "Read"
	toolEdit       = "Edit"
	toolWrite      = "Write"
	toolWebFetch   = "WebFetch"
	toolAgent      = "Agent"
	toolSkill      = "Skill"
)

// asksUser reports a tool whose purpose is to ask the user.
func asksUser(tool string) bool { return model.ToolNamed(tool).Kind == model.ToolForPerson }

// preapprovedSites holds the documentation sites that WebFetch was seen to read without a rule.
const preapprovedSites = `
	agentskills.io angular.io asp.net blazor.net bun.sh cloud.google.com code.claude.com cypress.io d3js.org
	dev.mysql.com devcenter.heroku.com developer.android.com developer.apple.com developer.mozilla.org
	doc.rust-lang.org docs.aws.amazon.com docs.djangoproject.com docs.flutter.dev docs.netlify.com docs.oracle.com
	docs.python.org docs.spring.io docs.swift.org docs.unity.com docs.unrealengine.com dotnet.microsoft.com
	en.cppreference.com expressjs.com fastapi.tiangolo.com flask.palletsprojects.com getbootstrap.com git-scm.com
	github.com/anthropics gradle.org graphql.org hibernate.org httpd.apache.org jestjs.io jquery.com jupyter.org
	keras.io kotlinlang.org kubernetes.io laravel.com learn.microsoft.com matplotlib.org maven.apache.org
	modelcontextprotocol.io nextjs.org nginx.org nodejs.org numpy.org pandas.pydata.org platform.claude.com
	prisma.io pytorch.org react.dev reactnative.dev reactrouter.com redis.io redux.js.org requests.readthedocs.io
	ruby-doc.org scikit-learn.org selenium.dev spark.apache.org symfony.com tailwindcss.com threejs.org
	tomcat.apache.org vercel.com/docs vuejs.org webpack.js.org www.ansible.com www.docker.com www.mongodb.com
	www.php.net www.postgresql.org www.sqlite.org www.tensorflow.org www.terraform.io www.typescriptlang.org`

func preapproved(url string) bool {
	host := pattern.Host(url)
	_, path, _ := strings.Cut(url, host)
	for site := range strings.FieldsSeq(preapprovedSites) {
		if folder, ok := strings.CutPrefix(site, host); ok &&
			(folder == "" || folder[0] == '/' && strings.HasPrefix(path+"/", folder+"/")) {
			return true
		}
	}
	return false
}

// toolDefault rules on a call that no rule matches, of a tool that uses neither files nor the shell.
func (j *judgement) toolDefault() ruling {
	open := ruling{why: "No allow rule matches."}
	switch tool, kind := j.req.tool, model.ToolNamed(j.req.tool).Kind; {
	case tool == toolAgent && j.auto:
		return ruling{
			why:    "With auto mode, the classifier looks at every subagent's task.",
			remedy: "Auto mode suspends allow rules for Agent. A soft allow rule can guide the classifier.",
		}
	case tool == toolWebFetch && preapproved(j.req.subject):
		return allowed("This is one of the documentation sites that Claude Code fetches without a rule.")
	case tool == toolSkill:
		return j.skillDefault()
	case isMCP(tool) || kind == model.ToolAsks || kind == model.ToolClassified && j.auto:
	case kind == model.ToolUnknown:
		open.doubt = "permtui does not know what the tool " + tool + " needs."
	default:
		r := allowed(tool + " needs no permission.")
		if j.auto && !wordlist.Has("CronList ListAgents ToolSearch TodoWrite", tool) {
			r.doubt = "Auto mode may hand " + tool + " to its classifier."
		}
		return r
	}
	return open
}
