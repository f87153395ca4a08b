package gitrepo

import (
	"path/filepath"
	"strings"
)

// Remotes returns the fetch and push URLs in the repository's own configuration. They may hold credentials.
func (r Repo) Remotes() []string {
	var urls []string
	inRemote := false
	for line := range strings.Lines(strings.TrimPrefix(text(filepath.Join(r.commonDir, "config")), "\ufeff")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inRemote = strings.HasPrefix(strings.ToLower(line), "[remote ")
			continue
		}
		key, value, _ := strings.Cut(line, "=")
		key = strings.ToLower(strings.TrimSpace(key))
		if words := strings.Fields(value); inRemote && (key == "url" || key == "pushurl") && len(words) > 0 {
			urls = append(urls, strings.Trim(words[0], `"`))
		}
	}
	return urls
}
