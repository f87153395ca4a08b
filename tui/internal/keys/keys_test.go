package keys_test

import (
	"strings"
	"testing"

	"permtui/tui/internal/keys"
)

func TestAKeyThatAnotherActionNeedsIsDropped(t *testing.T) {
	standard, _ := keys.New(nil)
	for action, key := range map[keys.Action]string{
		keys.Back: "y", keys.Quit: "n", keys.Add: "d", keys.Up: "1", keys.Help: "ctrl+c", keys.Choose: "left",
	} {
		m, err := keys.New(map[string][]string{string(action): {key}, "undo": {"Z"}})
		if err != nil || len(m.Dropped) != 1 || !strings.Contains(m.Dropped[0], string(action)) {
			t.Fatalf("%s on %s: got %+v, %v", action, key, m, err)
		}
		if m.Key(action) != standard.Key(action) || m.Key(keys.Undo) != "Z" {
			t.Errorf("%s has the key %s, and undo %s", action, m.Key(action), m.Key(keys.Undo))
		}
	}
}

func TestOnlyTheKeyThatClashesIsDropped(t *testing.T) {
	if m, err := keys.New(map[string][]string{"choose": {"left", "f2"}}); err != nil || m.Key(keys.Choose) != "f2" {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestAnUnknownActionOrKeyIsRefused(t *testing.T) {
	for action, key := range map[string]string{"nothing": "z", "undo": "ctrl-zz"} {
		if _, err := keys.New(map[string][]string{action: {key}}); err == nil || !strings.Contains(err.Error(), action) {
			t.Errorf("%s on %s: got %v", action, key, err)
		}
	}
}

func TestTheUsersKeyWinsOverANewerAction(t *testing.T) {
	for action, newer := range map[keys.Action]keys.Action{
		keys.Move: keys.Projects, keys.Try: keys.Activity, keys.Undo: keys.Suspend,
		keys.Dismiss: keys.Refuse, keys.Mark: keys.MarkAll,
	} {
		standard, _ := keys.New(nil)
		key := standard.Key(newer)
		m, err := keys.New(map[string][]string{string(action): {key}})
		if err != nil {
			t.Fatalf("%s on %s: %v", action, key, err)
		}
		if press, _ := keys.Parse(key); !m.Matches(action, press) || m.Matches(newer, press) {
			t.Errorf("%s does not have %s to itself", action, key)
		}
	}
}
