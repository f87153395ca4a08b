package pattern

import "testing"

type table []struct {
	specifier       string
	matches, misses []string
}

func (cases table) run(t *testing.T, match func(specifier, text string) bool) {
	t.Helper()
	for _, c := range cases {
		for want, texts := range map[bool][]string{true: c.matches, false: c.misses} {
			for _, text := range texts {
				if match(c.specifier, text) != want {
					t.Errorf("%s on %q: want %v", c.specifier, text, want)
				}
			}
		}
	}
}

func TestCommand(t *testing.T) {
	table{
		{"npm test", []string{"npm test"}, []string{"npm  test", "npm test -u"}},
		{"npm test:*", []string{"npm test", "npm\ttest -u"}, []string{"npm test:unit", "npm tests"}},
		{"ls *", []string{"ls", "ls -l"}, []string{"lsof"}},
		{"git * main *", []string{"git push origin main -f"}, []string{"git push origin main"}},
		{`a \* \(*`, []string{"a * (b"}, []string{"a b (b"}},
		{"ab*ba", []string{"abba"}, []string{"aba"}},
		{":*", nil, []string{"", "ls"}},
	}.run(t, func(specifier, text string) bool { return NewCommand(specifier).Match(text) })
}

func TestPath(t *testing.T) {
	table{
		{".env", []string{".env", "a/.ENV", ".env/b"}, []string{".env.local"}},
		{"src/**", []string{"src", "src/a/b"}, []string{"lib/src/a"}},
		{"src/", []string{"src/a", "lib/src/a"}, []string{"src"}},
		{"/a/**/[!B-]?.go", []string{"a/bc.go", "a/a/a/-c.go", "a/!c.go"}, []string{"a/xc.go", "b/a/bc.go"}},
		{"//**", []string{"a", "a/b"}, []string{""}},
		{Escape(EscapePath(`a/[id]/(b)*`)), []string{"a/[id]/(b)*"}, []string{"a/i/(b)c"}},
	}.run(t, func(specifier, text string) bool { return NewPath(specifier, false).Match(text) })
}

func TestDomain(t *testing.T) {
	table{
		{"domain:A.test.", []string{"https://u@a.TEST:8/%zz"}, []string{"https://b.a.test", "https://b.test/a.test", "a"}},
		{"domain:*.a.*", []string{"http://x.y.a.test"}, []string{"http://a.test", "http://x.a.b.test"}},
	}.run(t, func(specifier, text string) bool {
		domain, _ := NewDomain(specifier)
		return domain.Match(Host(text))
	})
}

func TestTool(t *testing.T) {
	table{
		{"mcp__db", []string{"mcp__db__get"}, []string{"mcp__db2__get"}},
		{"mcp__*__get", []string{"mcp__db__get"}, []string{"mcp__db__get_all"}},
		{"Web*", []string{"WebFetch"}, []string{"webfetch"}},
	}.run(t, func(specifier, text string) bool { return NewTool(specifier).Match(text) })
}
