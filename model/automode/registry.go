package automode

import (
	"regexp"
	"slices"
	"strings"
)

// RegistryFile is a package manager's configuration file.
type RegistryFile struct {
	// Path has slashes, and starts at the home folder or at a project's.
	Path string
	// setting is a regular expression. It matches the settings that name a registry, and no others.
	setting string
}

// RegistryFiles returns the files in which package managers are told to use a registry.
func RegistryFiles() []RegistryFile {
	const (
		pip   = `(?i)^\s*(?:extra-)?index[-_]url\s*[=:].*(?:\n[ \t]+http.*)*`
		uv    = `^\s*(?:(?:extra-)?index-)?url\s*=\s*(?:\[[^\]]*|.*)`
		cargo = `^\s*(?:[\w-]+\s*=\s*\{\s*)?(?:index|registry)\s*=.*`
		goEnv = `^GOPROXY=.*`
	)
	return []RegistryFile{
		{".npmrc", `^\s*(?:@[\w.-]+:)?registry\s*=.*`},
		{".yarnrc", `^\s*"?(?:@[\w.-]+:)?registry"?\s.*`},
		{".yarnrc.yml", `^\s*npmRegistryServer:.*`},
		{".config/pip/pip.conf", pip}, {".pip/pip.conf", pip}, {"Library/Application Support/pip/pip.conf", pip},
		{"AppData/Roaming/pip/pip.ini", pip},
		{".config/uv/uv.toml", uv}, {"AppData/Roaming/uv/uv.toml", uv}, {"uv.toml", uv},
		{"pyproject.toml", `^\s*\[\[\s*tool\.(?:uv\.index|poetry\.source|pdm\.source)\s*\]\][^\[]*`},
		{".cargo/config.toml", cargo}, {".cargo/config", cargo},
		{".config/go/env", goEnv}, {"Library/Application Support/go/env", goEnv}, {"AppData/Roaming/go/env", goEnv},
		{".m2/settings.xml", `<url>[^<]*`},
		{".gemrc", `^\s*-\s*["']?http.*`},
		{".condarc", `^\s*(?:-|channel_alias:)\s*["']?http.*`},
	}
}

var (
	webAddress = lazyRegexp(`https?://\S+`)
	// configComment matches a comment in any of the files' formats. An address in one is not in use.
	configComment = lazyRegexp(`(?m)(?:^|[ \t])[#;].*|<!--(?s:.*?)-->`)
)

// AddRegistries notes the registries that a file's text names. It keeps their hosts, and nothing else of the text.
func (e *Evidence) AddRegistries(file RegistryFile, shownAs, text string) {
	text = configComment().ReplaceAllString(strings.TrimPrefix(text, "\ufeff"), "")
	for _, setting := range regexp.MustCompile(`(?m)`+file.setting).FindAllString(text, -1) {
		apart := strings.NewReplacer("https://", " https://", "http://", " http://").Replace(setting)
		for _, address := range webAddress().FindAllString(apart, -1) {
			d, ok := destinationAt(address, Registries)
			if ok && d.Type == Registries && !slices.Contains(e.about(d).Files, shownAs) {
				e.about(d).Files = append(e.about(d).Files, shownAs)
			}
		}
	}
}
