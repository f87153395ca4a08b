package store

import (
	"strings"
	"testing"

	"permtui/model"
)

const (
	token      = "ghp_4fQ9x2Lm8Zt1Bv7Kc3Nd6Rw0Yh5Js"
	secretRule = "Bash(GH_TOKEN=" + token + " gh api)"
)

func (r *rig) wantJournalWithout(secret string) {
	r.t.Helper()
	entries, err := r.entries()
	r.ok(err)
	for e := range entries {
		for _, f := range e.Files {
			if strings.Contains(e.Summary+string(model.Text(f.Before))+string(model.Text(f.After)), secret) {
				r.t.Fatalf("entry %d still holds the secret", e.ID)
			}
		}
	}
}

func TestADeletedSecretLeavesTheJournal(t *testing.T) {
	r := newRig(t)
	r.Write(model.Local, allowing("A", "Bash(GH_TOKEN="+token+" gh)"))
	r.save(r.Load().Replace(r.Load().Entries(model.Allow)[1], secretRule, model.Local))
	if plan := r.save(r.Load().Move(r.Load().Find(model.Allow, secretRule), "", model.User)); plan.Final {
		t.Error("a move is final")
	}
	r.add(model.Allow, "B", model.User)

	change, err := r.Load().Remove(r.Load().Find(model.Allow, secretRule)...)
	r.ok(err)
	plan, err := r.Plan(change)
	r.ok(err)
	r.wantNote(plan, "final", "Revoke")
	r.wantNote(r.save(change, nil), "Revoke")
	r.wantJournalWithout(token)

	plan, err = r.PlanUndo()
	r.ok(err)
	_, err = r.Undo(plan.ID)
	r.wantError(err, "secret is not kept")
	r.wantList(model.Allow, "user:B", "local:A")
	for range 3 {
		r.undo()
	}
	r.wantFile(model.User, "")
	r.wantFile(model.Local, allowing("A"))
}

func TestUndoBringsBackAllButTheSecret(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing("A", secretRule, "B"))
	r.save(r.Load().Remove(r.Load().Entries(model.Allow)[:2]...))
	r.wantJournalWithout(token)
	r.wantNote(r.undo(), "does not come back")
	r.wantFile(model.User, allowing("A", "B"))
}

func TestOtherWaysToDeleteASecret(t *testing.T) {
	for name, steps := range map[string]func(*rig){
		"an edit": func(r *rig) {
			r.add(model.Deny, secretRule, model.User)
			r.save(r.Load().Replace(r.Load().Entries(model.Deny)[0], "Bash(gh api)", model.User))
		},
		"an undo": func(r *rig) {
			r.add(model.Deny, secretRule, model.User)
			r.wantNote(r.undo(), "Revoke")
		},
		"a reset": func(r *rig) {
			r.add(model.SoftDeny, "Never use "+token, model.User)
			r.save(editing(model.Edit{Op: model.OpResetAutoMode, Scope: model.User}), nil)
		},
		"after a repair": func(r *rig) {
			r.Write(model.User, "// mine\n"+allowing(secretRule))
			r.save(editing(model.Edit{Op: model.OpRepair, Scope: model.User}), nil)
			r.save(r.Load().Remove(r.Load().Entries(model.Allow)...))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			steps(r)
			r.wantJournalWithout(token)
		})
	}
}

func TestDeletingACopyOfASecretCanBeUndone(t *testing.T) {
	r := newRig(t)
	r.Write(model.User, allowing(secretRule, secretRule))
	r.save(r.Load().Remove(r.Load().Entries(model.Allow)[1]))
	r.undo()
	r.wantFile(model.User, allowing(secretRule, secretRule))
}

func TestNoChangeWritesASecretIntoASharedFile(t *testing.T) {
	for name, edits := range map[string][]model.Edit{
		"an add":  {addEdit(model.Project, model.Deny, secretRule)},
		"an edit": {{Op: model.OpReplace, Scope: model.Project, List: model.Allow, Text: "A", NewText: secretRule}},
		"a move": {
			addEdit(model.Project, model.Allow, secretRule),
			{Op: model.OpRemove, Scope: model.Local, List: model.Allow, Text: secretRule},
		},
		"a test": {{Op: model.OpAddTest, Scope: model.Project, Text: "- {call: gh --token " + token + ", expect: ask}\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Write(model.Project, allowing("A"))
			r.Write(model.Local, allowing(secretRule))
			_, err := r.Plan(editing(edits...))
			r.wantError(err, "token or password")
			_, err = r.Save(editing(edits...))
			r.wantError(err, "shared", "nothing was changed")
			r.wantFile(model.Project, allowing("A"))
			r.wantFile(model.Local, allowing(secretRule))
		})
	}
}

func TestASecretCanLeaveTheSharedFileAndNotComeBack(t *testing.T) {
	r := newRig(t)
	r.Write(model.Project, allowing(secretRule))
	r.save(r.Load().Move(r.Load().Entries(model.Allow), model.Ask, ""))
	moved := r.save(r.Load().Move(r.Load().Entries(model.Ask), "", model.Local))
	_, err := r.Undo(moved.ID)
	r.wantError(err, "secret back into the shared file")
	r.wantList(model.Ask, "local:"+secretRule)
}
