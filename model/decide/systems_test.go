package decide_test

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
)

// systemDisk is a disk on which every path is a folder, and where macOS's top folders are links into /private.
type systemDisk struct {
	model.EmptyDisk
	system model.System
}

func (d systemDisk) Resolve(path string) string { return d.system.Private(path) }

func (systemDisk) IsDir(string) bool { return true }

func TestEachSystemsPaths(t *testing.T) {
	const (
		allow, ask, deny    = model.VerdictAllow, model.VerdictAsk, model.VerdictDeny
		linux, mac, windows = model.Linux, model.MacOS, model.Windows
	)
	homes := map[model.System]string{linux: "/home/u", mac: "/Users/u", windows: `C:\Users\u`}
	for _, c := range []struct {
		system      model.System
		entry, call string
		want        model.Verdict
	}{
		{linux, "allow Read(//var/x/**)", "Read /private/var/x/a", ask},
		{linux, "allow Bash", "rm -rf /private/etc", allow},
		{linux, "allow Bash(make)", "Read /home/u/PROJ/a", ask},
		{linux, `deny Read(~\.ssh\**)`, "Read ~/.ssh/config", ask},
		{linux, "allow Edit(**)", `Write a\.git\config`, allow},

		{mac, "allow Edit(//var/x/**)", "Write /var/x/a", allow},
		{mac, "allow Edit(//var/x/**)", "Write /private/var/x/a", allow},
		{mac, "allow Edit(//private/tmp/**)", "Write /tmp/a", ask},
		{mac, "allow Edit(//tmp/**)", "echo a > /tmp/a", allow},
		{mac, "allow Edit(//opt/**)", "Write /private/opt/a", ask},
		{mac, "deny Read(//etc/**)", "cat /private/etc/hosts", deny},
		{mac, "deny Read(//private/etc/**)", "Read /etc/hosts", deny},
		{mac, "directory /private/var/y", "Read /var/y/a", allow},
		{mac, "directory /tmp/y", "ls /private/tmp/y", allow},
		{mac, "allow Bash", "rm -rf /private/etc", ask},
		{mac, "allow Bash", "rm -rf /private/var/*", ask},
		{mac, "allow Bash", "rm -rf /private/tmp/build", allow},
		{mac, "allow Bash", "rm -rf /users/U", ask},

		{windows, "allow Bash(make)", `Read c:\Users\u\proj\a.txt`, allow},
		{windows, "allow Bash(make)", `Read C:/Users/u/proj/a.txt`, allow},
		{windows, "allow Bash(make)", `Read D:\Users\u\proj\a.txt`, ask},
		{windows, "allow Bash(make)", `Read \data\a.txt`, ask},
		{windows, "allow Bash(make)", "cat /c/Users/u/proj/a.txt", allow},
		{windows, "allow Bash(make)", "cat /tmp/a.txt", ask},
		{windows, `directory d:\lib`, `Read D:\lib\a.txt`, allow},
		{windows, `directory ~\lib`, `Read C:\Users\u\lib\a.txt`, allow},
		{windows, `deny Read(~\.ssh\**)`, `Read C:\Users\u\.ssh\config`, deny},
		{windows, `deny Read(~\\.ssh\\**)`, `~\.ssh\config`, deny},
		{windows, `deny Read(~\.ssh\**)`, `Read ~\.sshd`, ask},
		{windows, "deny Read(~/.ssh/**)", `Read c:\users\u\.ssh\config`, deny},
		{windows, "deny Read(//d/data/**)", `Read D:\data\a.csv`, deny},
		{windows, "deny Read(src/*.pem)", `Read src\a.pem`, deny},
		{windows, "allow Edit(**)", `Write a\.git\config`, ask},
		{windows, "allow Bash", "rm -rf /c/Windows", ask},
		{windows, "allow Bash", "rm -rf D:/", ask},
		{windows, "allow Bash", "rm -rf D:/data/old", allow},
	} {
		s, home := modeltest.Settings(c.entry), homes[c.system]
		project := c.system.Join(home, "proj")
		s.Places = model.Places{
			System: c.system, Home: home, ConfigDir: c.system.Join(home, ".claude"), Cwd: project, Root: project,
		}
		call, err := decide.ParseCall(c.call, s.Places)
		if err != nil {
			t.Fatal(err)
		}
		disk := systemDisk{system: c.system}
		d := decide.New(s, disk).Explain(call, model.ModeDefault)
		if d.Verdict != c.want {
			t.Errorf("in %s, %s under %s: got %s, want %s; %q", home, c.call, c.entry, d.Verdict, c.want, texts(d))
		}
		checkDecision(t, c.call, s, disk, call, model.ModeDefault, d)
	}
}

func TestOnWindowsARuleForACommandIsCertainWhateverItsPaths(t *testing.T) {
	for entries, certain := range map[string]bool{
		"deny Bash(rm *)":                 true,
		"ask Bash(rm *)":                  true,
		"ask Bash(rm *), deny Edit(.env)": false,
		"allow Bash(rm *)":                false,
		"deny Edit(src)":                  false,
	} {
		s := modeltest.Settings(strings.Split(entries, ", ")...)
		s.Places = model.Places{System: model.Windows, Home: `C:\u`, Cwd: `C:\u\proj`, Root: `C:\u\proj`}
		d := decide.New(s, model.EmptyDisk{}).Explain(model.NewCall("Bash", "rm -rf src"), model.ModeDefault)
		if d.Certain != certain {
			t.Errorf("under %s, the doubts about %s are %q", entries, d.Verdict, d.Doubts)
		}
	}
}

func TestUnrecordedWindowsSpellingsOfARuleAreNotCertain(t *testing.T) {
	for entry, certain := range map[string]bool{
		`deny Read(.\keys\**)`: false, `deny Read(C:\shop\keys\**)`: false, "deny Read(c:/shop/**)": false,
		`deny Read(.\docs\**)`: true, "deny Read(keys/**)": true,
	} {
		s := modeltest.Settings(entry)
		s.Places.System, s.Places.Cwd = model.Windows, `C:\shop`
		d := decide.New(s, model.EmptyDisk{}).Explain(model.NewCall("Read", `C:\shop\keys\a`), model.ModeDefault)
		if d.Certain != certain {
			t.Errorf("%s: certain is %v, with the doubts %q", entry, d.Certain, d.Doubts)
		}
	}
}
