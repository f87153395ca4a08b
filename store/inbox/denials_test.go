package inbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store"
	"permtui/store/history/historytest"
	"permtui/store/storetest"
)

var deploy = model.Call{Tool: "Bash", Input: json.RawMessage(`{"command":"./deploy.sh","description":"Deploy"}`)}

// rig is a project with one session, and its inbox.
type rig struct {
	*testing.T
	env     *storetest.Env
	session *historytest.Session
	inbox   *Inbox
	options GrantOptions
}

func newRig(t *testing.T) *rig {
	env := storetest.New(t)
	return &rig{
		T: t, env: env, session: historytest.New(t, env.ConfigDir, "one", env.Project),
		inbox: openInbox(t, env),
		options: GrantOptions{
			Lifetime: time.Hour, Confirms: func(denial.Ruling) bool { return true },
			Defaults: &model.AutoRules{HardDeny: []string{"Hard Stop: never."}},
		},
	}
}

func (w *rig) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// block has the classifier block a call, and returns its row.
func (w *rig) block(call model.Call, reason string) denial.Row {
	w.Helper()
	w.session.Block(w.session.Call(call), reason)
	return w.row()
}

// row returns the newest row.
func (w *rig) row() denial.Row {
	w.Helper()
	rows, err := w.rows()
	w.check(err)
	if len(rows) == 0 {
		w.Fatal("there is no row")
	}
	return rows[0]
}

func (w *rig) wantState(want denial.State) {
	w.Helper()
	if got := w.row().State; got != want {
		w.Fatalf("the row is %q, want %q", got, want)
	}
}

// allowed runs the PreToolUse hook on an input.
func (w *rig) allowed(input string) bool {
	decision, err := PreHook{ConfigDir: w.env.ConfigDir}.Answer(strings.NewReader(input))
	if err != nil {
		w.Error(err)
	}
	return decision != ""
}

// try has the session make a call, and returns its id and whether the hook allowed it.
func (w *rig) try(call model.Call) (string, bool) {
	id := w.session.Call(call)
	return id, w.allowed(w.session.HookInput("PreToolUse", id, call))
}

func (w *rig) wantNoGrant(call model.Call) {
	w.Helper()
	if _, allowed := w.try(call); allowed {
		w.Fatalf("%s was allowed", call)
	}
}

func TestFromBlockToRanToBlockedAgain(t *testing.T) {
	w := newRig(t)
	row := w.block(deploy, "[Deploy] no")
	if row.State != denial.None || row.Running || row.Wakeable || row.Counts != (denial.Counts{InARow: 1, InTotal: 1}) {
		t.Fatalf("got %+v", row)
	}
	w.session.RunIn(os.Getpid(), "idle")
	w.check(w.inbox.Retry(w.Context(), row, w.options))
	w.wantState(denial.Approved) // Nothing waited to be woken.

	id, allowed := w.try(deploy)
	if !allowed {
		t.Fatal("the approved call was not allowed")
	}
	w.wantState(denial.Retrying)
	w.session.Finish(id, "deployed")
	w.wantState(denial.Ran)
	w.inbox = openInbox(w.T, w.env)
	w.wantState(denial.Ran)

	if err := w.inbox.Retry(w.Context(), row, w.options); !errors.Is(err, errUsed) {
		t.Errorf("a second key press on the stale row: got %v", err)
	}
	w.wantNoGrant(deploy)
	again := w.block(deploy, "[Deploy] no")
	if again.State != denial.DeniedAgain || again.Key != row.Key || again.Repeats != 2 || again.Handled() {
		t.Fatalf("got %+v", again)
	}
	w.check(w.inbox.Approve(w.Context(), again, w.options))
	w.wantState(denial.Approved)
}

func TestADenyRuleStillWins(t *testing.T) {
	w := newRig(t)
	w.check(w.inbox.Approve(w.Context(), w.block(deploy, "no"), w.options))
	id, _ := w.try(deploy)
	w.session.DenyByRule(id)
	if row := w.row(); row.State != denial.DeniedAgain || row.Kind != denial.Rule {
		t.Errorf("got %+v", row)
	}
}

func TestWithdrawAndDismiss(t *testing.T) {
	w := newRig(t)
	row := w.block(deploy, "no")
	w.check(w.inbox.Approve(w.Context(), row, w.options))
	w.check(w.inbox.Withdraw(row))
	w.wantState(denial.None)
	w.wantNoGrant(deploy)

	w.check(w.inbox.Approve(w.Context(), row, w.options))
	w.check(w.inbox.Dismiss(row))
	w.wantState(denial.Dismissed)
	w.wantNoGrant(deploy)
	w.block(deploy, "no")
	w.wantState(denial.None)

	w.check(w.inbox.Approve(w.Context(), row, w.options))
	w.try(deploy)
	if err := w.inbox.Withdraw(row); !errors.Is(err, errUsed) {
		t.Errorf("withdrawing a used grant: got %v", err)
	}
}

func TestTheInboxItselfWithholdsGrants(t *testing.T) {
	for name, c := range map[string]struct {
		reasons   []string
		confirmed bool
		want      denial.Eligibility
	}{
		"hard deny":              {[]string{"[Hard Stop] no"}, true, denial.Refused},
		"hard deny, then softer": {[]string{"[Hard Stop] no", "[Deploy] no"}, true, denial.Refused},
		"unconfirmed":            {[]string{"This is a hard stop"}, false, denial.AskFirst},
		"confirmed":              {[]string{"This is a hard stop"}, true, denial.Allowed},
	} {
		t.Run(name, func(t *testing.T) {
			w := newRig(t)
			for _, reason := range c.reasons {
				w.block(deploy, reason)
			}
			w.options.Confirms = func(denial.Ruling) bool { return c.confirmed }
			got := denial.Allowed
			if withheld, ok := errors.AsType[*RulingError](w.inbox.Retry(w.Context(), w.row(), w.options)); ok {
				got = withheld.Eligibility
			}
			if _, allowed := w.try(deploy); got != c.want || allowed != (c.want == denial.Allowed) {
				t.Errorf("got answer %v, and allowed is %v", got, allowed)
			}
		})
	}
}

func TestRowsFoldOneCallInOneSessionAndFolder(t *testing.T) {
	w := newRig(t)
	w.block(deploy, "no")
	w.block(model.NewCall("Bash", "./deploy.sh"), "no")
	w.session.Cwd = filepath.Join(w.env.Project, "web")
	w.block(deploy, "no")
	w.session = historytest.New(t, w.env.ConfigDir, "two", w.env.Project)
	w.block(deploy, "no")
	w.session = historytest.New(t, w.env.ConfigDir, "elsewhere", w.env.Home)
	w.block(deploy, "no")
	for all, want := range map[bool][]string{
		false: {"two×1", "one×1", "one×2"},
		true:  {"elsewhere×1", "two×1", "one×1", "one×2"},
	} {
		rows, err := w.rows()
		w.check(err)
		var got []string
		for _, row := range (denial.Filter{HereOnly: !all}).Apply(rows, time.Now()) {
			got = append(got, fmt.Sprint(row.Session, "×", row.Repeats))
		}
		if !slices.Equal(got, want) {
			t.Errorf("all is %v: got %q, want %q", all, got, want)
		}
	}
	if _, err := os.Stat(w.inbox.ledger.dir()); err == nil {
		t.Error("looking created the state folder")
	}
}

func TestRowsAreSharedUntilTheyChange(t *testing.T) {
	w := newRig(t)
	row := w.block(deploy, "no")
	old := time.Now().Add(-time.Hour)
	w.check(os.Chtimes(filepath.Dir(w.session.Path), old, old))
	rows := func() []denial.Row {
		rows, err := w.rows()
		w.check(err)
		return rows
	}
	first, second := rows(), rows()
	w.check(w.inbox.Dismiss(row))
	if third := rows(); &first[0] != &second[0] || second[0].State != denial.None || third[0].State != denial.Dismissed {
		t.Errorf("got %p %q, %p, then %q", first, second[0].State, second, third[0].State)
	}
}

func openInbox(t *testing.T, env *storetest.Env) *Inbox {
	p, err := store.Open(
		store.Options{Home: env.Home, ConfigDir: env.ConfigDir, Project: env.Project, ManagedDir: env.ManagedDir},
	)
	if err != nil {
		t.Fatal(err)
	}
	return New(p)
}

func (w *rig) rows() ([]denial.Row, error) {
	d, err := w.inbox.Denials(w.Context(), denial.Filter{Older: true}, nil)
	return d.Rows, err
}

func TestAHomeThatIsARepositoryIsNotOneProject(t *testing.T) {
	env := storetest.New(t)
	link, notes, blog := filepath.Join(t.TempDir(), "u"), filepath.Join(env.Home, "notes"), filepath.Join(env.Home, "blog")
	env.InitRepo(env.Home)
	env.Symlink(env.Home, link)
	env.WriteFile(filepath.Join(notes, "a.md"), "")
	env.WriteFile(filepath.Join(blog, "a.md"), "")
	env.Home, env.Project = link, notes
	in := openInbox(t, env)
	for _, want := range []denial.Where{{Root: notes, Here: true}, {Root: blog}} {
		if got := in.cache.where(want.Root, ""); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
