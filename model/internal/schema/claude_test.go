package schema_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/schema"
)

// claude is a real Claude Code in its jail. It reads its settings again for each request, in about 10 ms.
type claude struct {
	dir string
	in  io.Writer
	out *bufio.Reader
}

// answer is what Claude Code made of a file.
type answer struct {
	Sources []struct{ Settings map[string]any }
	Errors  []struct{ Path, Message string }
}

func startClaude(t *testing.T) *claude {
	t.Helper()
	if os.Getenv("CLAUDE_BIN") == "" {
		t.Skip("set CLAUDE_BIN to the real Claude Code")
	}
	c := &claude{dir: t.TempDir()}
	must(t, os.MkdirAll(filepath.Join(c.dir, "home", ".claude"), 0o777))
	cmd := exec.Command("../../../.ci/claude/jail", c.dir, "claude", "-p", "--safe-mode", "--verbose",
		"--no-session-persistence", "--input-format", "stream-json", "--output-format", "stream-json")
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	cmd.Stderr = os.Stderr
	must(t, cmd.Start())
	t.Cleanup(func() { _, _ = in.Close(), cmd.Wait() })
	c.in, c.out = in, bufio.NewReader(out)
	c.read(t, model.User, []byte("{}"))
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (c *claude) read(t *testing.T, scope model.Scope, text []byte) answer {
	t.Helper()
	path := filepath.Join(c.dir, "home", ".claude", "settings.json")
	if scope == model.Managed {
		path = filepath.Join(c.dir, "managed", "managed-settings.json")
	}
	must(t, os.WriteFile(path, text, 0o600))
	defer os.Remove(path)
	_, err := fmt.Fprintln(c.in, `{"type":"control_request","request_id":"1","request":{"subtype":"get_settings"}}`)
	must(t, err)
	for {
		line, err := c.out.ReadBytes('\n')
		must(t, err)
		var message struct {
			Type     string
			Response struct{ Response answer }
		}
		if json.Unmarshal(line, &message) == nil && message.Type == "control_response" {
			return message.Response.Response
		}
	}
}

func encode(v any) []byte {
	text, _ := json.Marshal(v) // The samples are plain values.
	return text
}

// TestAgainstClaudeCode prints each file that permtui and the Claude Code in CLAUDE_BIN read differently.
func TestAgainstClaudeCode(t *testing.T) {
	c := startClaude(t)
	t.Run("shapes", c.testShapes)
	t.Run("hooks", func(t *testing.T) {
		for text := range strayHooks {
			c.compareInvalid(t, []byte(withHooks.Replace(text)))
		}
	})
	t.Run("managed", c.testManaged)
	t.Run("new keys", c.testNewKeys)
}

func (c *claude) compareInvalid(t *testing.T, text []byte) {
	t.Helper()
	errs, invalid := c.read(t, model.User, text).Errors, model.ParseFile(model.User, "f", text).Invalid
	if len(errs) > 0 && invalid == nil {
		t.Errorf("%s: only Claude Code rejects it: %.200v", text, errs[0])
	} else if len(errs) == 0 && invalid != nil {
		t.Errorf("%s: only permtui rejects it: %v", text, invalid)
	}
}

// testShapes tries one sample of every key in each file, and looks alone at those that the errors do not bear out.
func (c *claude) testShapes(t *testing.T) {
	samples, tried := schema.Samples(), 0
	for round := 0; len(samples) > 0; round++ {
		file := map[string]any{}
		for key, values := range samples {
			if file[key] = values[round]; round == len(values)-1 {
				delete(samples, key)
			}
		}
		blamed := map[string]bool{}
		for _, e := range c.read(t, model.User, encode(file)).Errors {
			blamed[strings.Split(e.Path, ".")[0]] = true
		}
		for key, value := range file {
			text := encode(map[string]any{key: value})
			if tried++; blamed[key] != (model.ParseFile(model.User, "f", text).Invalid != nil) {
				c.compareInvalid(t, text)
			}
		}
	}
	t.Logf("%d values", tried)
}

func nest(path []string, value any) map[string]any {
	if len(path) > 1 {
		value = nest(path[1:], value)
	}
	return map[string]any{path[0]: value}
}

func dig(value any, path []string) any {
	for _, name := range path {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	return value
}

func (c *claude) testManaged(t *testing.T) {
	hasMembers := func(k model.Key) bool { return k == model.Env || k == model.EnabledPlugins }
	for _, k := range slices.DeleteFunc(model.AllKeys(), hasMembers) {
		for _, path := range k.Paths() {
			for depth := range path {
				for _, value := range []any{nil, true, false, "true", "false", "yes", 1, []any{}} {
					c.compareManaged(t, nest(path[:depth+1], value))
				}
			}
		}
	}
	for _, broken := range model.Lists() {
		for i, value := range []any{
			nil, "x", []any{}, []any{1}, []any{"Read", 1}, []any{"Bash("}, []any{"Read", "Bash("}, 1, 1, 1, 1,
		} {
			var file map[string]any
			must(
				t,
				json.Unmarshal([]byte(`{"permissions": {}, "autoMode": {}, "sandbox": {"network": {}, "filesystem": {}}}`), &file),
			)
			file["permissions"].(map[string]any)["defaultMode"] = model.Modes()[i%len(model.Modes())]
			for _, l := range model.Lists() {
				path := l.Path()
				section, name := dig(file, path[:len(path)-1]).(map[string]any), path[len(path)-1]
				section[name] = []any{"Read"}
				if l == broken {
					section[name] = value
				}
			}
			c.compareManaged(t, file)
		}
	}
}

func (c *claude) compareManaged(t *testing.T, file map[string]any) {
	t.Helper()
	text := encode(file)
	var kept map[string]any
	for _, source := range c.read(t, model.Managed, text).Sources {
		kept = source.Settings
	}
	s := model.NewSettings(model.Places{}, true, []model.File{model.ParseFile(model.Managed, "f", text)})
	for _, k := range model.AllKeys() {
		want, got := "", ""
		for _, path := range k.Paths() {
			if v := dig(kept, path); v != nil {
				want = strings.Trim(fmt.Sprint(v), "[]")
			}
		}
		for _, v := range s.Values(k) {
			got = v.Text
		}
		if got != want && (got != "" || want != k.Unset()) {
			t.Errorf("managed %s: %s is %q, and %q for Claude Code", text, k, got, want)
		}
	}
	for _, l := range model.Lists() {
		want, _ := dig(kept, l.Path()).([]any)
		got := slices.DeleteFunc(s.Active(l), func(e model.Entry) bool { return model.CheckText(l, e.Text) != nil })
		if len(got) != len(want) {
			t.Errorf("managed %s: %s has %d entries, and %d for Claude Code", text, l, len(got), len(want))
		}
	}
}

// testNewKeys gives a bad value to every name in the file that CLAUDE_SDK_TYPES names, the Agent SDK's sdk.d.ts.
func (c *claude) testNewKeys(t *testing.T) {
	types, err := os.ReadFile(os.Getenv("CLAUDE_SDK_TYPES"))
	if err != nil {
		t.Skip("set CLAUDE_SDK_TYPES to the sdk.d.ts of the same version")
	}
	names := map[string]any{}
	for _, name := range regexp.MustCompile(`\b[a-z]\w+`).FindAllString(string(types), -1) {
		names[name] = [][]int{{7}}
	}
	maps.DeleteFunc(names, func(name string, _ any) bool { return name == "hooks" })
	for _, section := range []string{"", "permissions", "autoMode", "sandbox", "sandbox network", "sandbox filesystem"} {
		path, file := strings.Fields(section), names
		if section != "" {
			file = nest(path, names)
		}
		for _, e := range c.read(t, model.User, encode(file)).Errors {
			name := strings.Split(e.Path+".", ".")[len(path)]
			c.compareInvalid(t, encode(nest(append(path, name), names[name])))
		}
	}
}
