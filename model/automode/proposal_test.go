package automode

import (
	"slices"
	"strings"
	"testing"
)

func names(e *Evidence) string {
	var all []string
	for _, p := range e.Proposals() {
		all = append(all, p.Name)
	}
	return strings.Join(all, " ")
}

func TestARemoteProposesItsOwnerAndNoCredential(t *testing.T) {
	for url, want := range map[string]string{
		"git@github.com:Acme/shop.git":                   "github.com/acme",
		"https://bob:hunter2@github.com/acme/shop":       "github.com/acme",
		"ssh://git@git.acme.dev:2222/platform/api.git":   "git.acme.dev/platform",
		"https://bob:p@ss@git.acme.dev/api.git":          "git.acme.dev",
		"https://bob:with/slash@git.acme.dev/team/a.git": "",
		"https://github.com/":                            "",
		"git@ssh.dev.azure.com:v3/acme/shop/shop":        "",
		"https://gist.github.com/1234.git":               "",
		"backup.git":                                     "",
		"my.dir/shop":                                    "",
		"../other":                                       "",
		"/srv/git/shop.git":                              "",
		"http://127.0.0.1:3000/acme/shop":                "",
	} {
		var e Evidence
		if e.AddRemote("~/shop", url); names(&e) != want {
			t.Errorf("%s proposes %q, want %q", url, names(&e), want)
		}
	}
}

func TestRegistriesAreReadWithoutTheirCredentials(t *testing.T) {
	for _, c := range [][3]string{
		{".npmrc", "\ufeffregistry=https://npm.acme.dev/\r\n//npm.acme.dev/:_authToken=abc\r\n", "npm.acme.dev"},
		{".npmrc", "registry=https://npmjs.org/\n# registry=https://old.acme.dev\n", ""},
		{".npmrc", "@acme:registry=https://npm.pkg.github.com\nproxy=http://proxy.acme.dev\n", ""},
		{".config/pip/pip.conf", "[global]\nindex-url = https://bob:hunter2@pypi.acme.dev/simple\n", "pypi.acme.dev"},
		{".config/go/env", "GOPROXY=https://go.acme.dev,https://golang.org,direct\n", "go.acme.dev"},
		{".cargo/config.toml", "[registries.a]\nindex = \"sparse+https://acme.jfrog.io/cargo/\"\n", "acme.jfrog.io"},
		{".npmrc", "registry=https://npm.acme.dev # was https://old.example.dev\n", "npm.acme.dev"},
		{"pyproject.toml", " [[ tool.uv.index ]]\n#url = 'https://old.dev'\nurl = 'https://uv.acme.dev'\n", "uv.acme.dev"},
		{".m2/settings.xml", "<!-- <mirror>\n<url>http://my.repository.com/repo</url>\n</mirror> -->", ""},
		{".config/pip/pip.conf", "[global]\nIndex-URL = https://pypi.acme.dev\n", "pypi.acme.dev"},
		{"uv.toml", "extra-index-url = [\n  'https://uv.acme.dev',\n]\n", "uv.acme.dev"},
		{".condarc", "channels:\n  - 'https://conda.acme.dev'\n", "conda.acme.dev"},
		{"pyproject.toml", "[project.urls]\nurl = \"https://home.acme.dev\"\n", ""},
	} {
		files := RegistryFiles()
		file := files[slices.IndexFunc(files, func(f RegistryFile) bool { return f.Path == c[0] })]
		var e Evidence
		if e.AddRegistries(file, c[0], c[1]); names(&e) != c[2] {
			t.Errorf("%q proposes %q, want %q", c[1], names(&e), c[2])
		}
	}
}

func TestAValueNamesADestinationWholeOrByWildcard(t *testing.T) {
	for _, c := range []struct {
		name, value string
		want        bool
	}{
		{"s3://acme", "s3://acme-builds", false},
		{"s3://acme", "ours: s3://acme/, gs://b.", true},
		{"s3://acme-logs", "s3://acme-*", true},
		{"ci.acme.dev", "*.acme.dev", true},
		{"ci.acme.dev.evil.example", "*.acme.dev", false},
		{"ci.acme.dev", "Jenkins at https://CI.acme.dev.", true},
		{"ci.acme.dev", "**only** api.acme.dev", false},
		{"github.com/acme", "github.com/acme-corp", false},
	} {
		if got := (Destination{Name: c.name}).NamedIn(c.value); got != c.want {
			t.Errorf("%q names %s: %t", c.value, c.name, got)
		}
	}
}

func TestToggled(t *testing.T) {
	for before, after := range map[string]string{
		"": "s3://b", "s3://a.": "s3://a, s3://b", "s3://b, s3://a": "s3://a", "s3://a, s3://b": "s3://a", "s3://*": "s3://*",
	} {
		if got := (Destination{Name: "s3://b"}).Toggled(before); got != after {
			t.Errorf("%q becomes %q, want %q", before, got, after)
		}
	}
}

func TestSharedHostIn(t *testing.T) {
	for value, want := range map[string]string{
		"github.com/acme and ci.acme.dev": "", "all of github.com": "github.com", "*.amazonaws.com": "amazonaws.com",
		"acme.github.io": "", "github.com/*": "github.com",
	} {
		if got := SharedHostIn(value); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}
