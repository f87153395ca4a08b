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
			var header string
			header, line, _ = strings.Cut(strings.TrimPrefix(line, "["), "]") // A setting may follow on the same line.
			end := strings.IndexAny(header, " \t.")
			inRemote = end >= 0 && strings.EqualFold(header[:end], "remote")
		}
		key, value, _ := strings.Cut(line, "=")
		key = strings.ToLower(strings.TrimSpace(key))
		if words := strings.Fields(value); inRemote && (key == "url" || key == "pushurl") && len(words) > 0 {
			urls = append(urls, strings.Trim(words[0], `"`))
		}
	}
	return urls
}
