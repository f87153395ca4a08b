package model

import (
	"slices"
	"strings"

	"permtui/model/jsontree"
	"permtui/model/secret"
)

// SecretValue is the place of a value that looks like a password or a token. It does not hold the value.
type SecretValue struct {
	Line int
	// Path is dotted, as in "env.GITHUB_TOKEN". It leaves out the indexes of arrays.
	Path string
}

// noteSecrets records the secrets in v, other than those in list entries, which have their own text in File.Entries.
func (p *parser) noteSecrets(v *jsontree.Node, path []string) {
	if slices.ContainsFunc(AllLists(), func(l List) bool { return slices.Equal(l.Path(), path) }) {
		return
	}
	for _, m := range v.Members() {
		p.noteSecrets(m, append(slices.Clip(path), m.Name()))
	}
	// The strings of an array are read as one line, since an option and its value are two of a hook's args.
	var words []string
	for _, element := range v.Elements() {
		if element.Kind() == jsontree.String {
			words = append(words, element.Text())
		} else {
			p.noteSecrets(element, path)
		}
	}
	line := strings.Join(words, " ")
	if v.Kind() == jsontree.String && len(path) > 0 {
		// The key's name is part of the evidence, as in GITHUB_TOKEN or Authorization.
		line = `"` + path[len(path)-1] + `": "` + v.Text() + `"`
	}
	if len(secret.Find(line)) > 0 && len(p.file.Secrets) < maxFaults {
		p.file.Secrets = append(p.file.Secrets, SecretValue{p.origin(v).Line, strings.Join(path, ".")})
	}
}
