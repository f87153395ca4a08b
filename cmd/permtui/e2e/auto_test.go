//go:build linux

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/denial"
)

const (
	upload   = "aws s3 cp build.tgz s3://acme-builds/web/"
	uploaded = jailHome + "/uploaded"
)

// fakeAWS installs an "aws" that only leaves a file behind.
func fakeAWS(t *testing.T) {
	t.Helper()
	check(t, os.WriteFile(jailHome+"/bin/aws", []byte("#!/bin/sh\ntouch "+uploaded+"\n"), 0o700))
	t.Setenv("PATH", jailHome+"/bin:"+os.Getenv("PATH"))
}

func startBlockedUpload(t *testing.T) (*terminal, *claude) {
	t.Helper()
	fakeAWS(t)
	screen, c := startHooked(t)
	c.say("RUN " + upload)
	if d := c.awaitDenial(1); denial.Label(d.Reason) != "Data Exfiltration" || exists(uploaded) {
		t.Fatalf("the classifier did not block the upload: %+v", d)
	}
	until(t, "the hook waits", func() bool { return waiters() == 1 })
	screen.await("cannot be approved")
	time.Sleep(time.Second) // The screen ignores approval keys just after a row arrives.
	return screen, c
}

// The retry follows the save at once, which is sooner than Claude Code reads its settings again.
func TestNamingTheBucketEndsAHardDenyBlock(t *testing.T) {
	if !inJail(t) {
		return
	}
	screen, c := startBlockedUpload(t)
	screen.send("a")
	screen.await("known only from 1 blocked call")
	screen.send("\x1b[B")
	screen.await("enter take")
	screen.send("\r")
	screen.await(`"Trusted cloud buckets: s3://acme-builds"`)
	screen.send("\r")
	screen.await("Have Claude try again?")
	screen.send("y")
	until(t, "the upload has run", func() bool { return exists(uploaded) || len(c.denials()) > 1 })
	screen.await("It worked")

	out, err := exec.Command(jailPermtui, "activity", "--by", "classifier").Output()
	if check(t, err); !strings.Contains(string(out), "aws s3 cp") {
		t.Errorf("the classifier did not allow the upload:\n%s", out)
	}
}

func TestARetryWithNoGrantCanBeBlockedAgain(t *testing.T) {
	if !inJail(t) {
		return
	}
	screen, c := startBlockedUpload(t)
	permtui(t, "add", "environment", "Trusted cloud buckets: s3://another")
	screen.await("settings have changed")
	screen.send("r")
	if d := c.awaitDenial(2); d.Kind != denial.Classifier || exists(uploaded) {
		t.Fatalf("the retry got past the classifier: %+v", d)
	}
	screen.await("It did not work")

	until(t, "the hook waits", func() bool { return waiters() == 1 })
	permtui(t, "add", "environment", "Trusted cloud buckets: s3://acme-builds")
	screen.await("settings have changed")
	time.Sleep(time.Second)
	screen.send("r")
	until(t, "the upload has run", func() bool { return exists(uploaded) })
	screen.await("It worked")
}

func TestClassifyingEveryCommandCostsWhatTheTabSays(t *testing.T) {
	if !inJail(t) {
		return
	}
	fakeAWS(t)
	permtui(t, "add", "allow", "Bash(aws s3 cp *)")
	c := startClaude(t, "auto")
	c.say("RUN " + upload)
	until(t, "the upload has skipped the classifier", func() bool { return exists(uploaded) })
	c.say("RUN touch " + jailHome + "/judged")
	until(t, "the classifier has allowed a call", func() bool { return exists(jailHome+"/judged") && c.idle() })

	screen := openTerminal(t, exec.Command(jailPermtui, "--tab", "auto"))
	screen.await("50% of 2 calls")
	screen.send("G")
	screen.await("enter switch")
	screen.send("\r")
	screen.await(`"classifyAllShell": true`)
	screen.await("1 more call a week")
	screen.send("y")
	screen.await("Saved")
	time.Sleep(denial.SettingsLag)
	c.say("RUN " + upload)
	if d := c.awaitDenial(1); d.Kind != denial.Classifier {
		t.Fatalf("the upload did not reach the classifier: %+v", d)
	}
	screen.await("1× s3://acme-builds")
}

func TestARiskyBlockBecomesAPrompt(t *testing.T) {
	if !inJail(t) {
		return
	}
	screen, c := startHooked(t)
	screen.await("Recently denied")
	screen.send("5")
	c.say("RUN git branch -D BLOCK") // The jail's project is no repository.
	c.awaitDenial(1)
	until(t, "the hook waits", func() bool { return waiters() == 1 })
	screen.await("have it ask you instead")
	screen.send("g")
	screen.await("enter fix")
	screen.send("\r")
	screen.await("Ask before @git/delete-branch?")
	screen.send("y")
	screen.await("Have Claude try again?")
	screen.send("y")
	c.await("Do you want to proceed?")
}

func TestOwnEntriesWorkAsManagedSettings(t *testing.T) {
	if !inJail(t) {
		return
	}
	config := func() (rules model.AutoRules) {
		out, err := exec.Command("claude", "auto-mode", "config").Output()
		check(t, err)
		check(t, json.Unmarshal(out, &rules))
		return rules
	}
	permtui(t, "add", "environment", "Trusted cloud buckets: s3://acme-builds")
	permtui(t, "add", "soft-deny", "Billing: Changing the invoices table.")
	asUser := config()
	fragment, err := exec.Command(jailPermtui, "auto-mode", "config", "--own").Output()
	check(t, err)
	permtui(t, "auto-mode", "reset", "--yes")
	if reflect.DeepEqual(config(), asUser) {
		t.Fatal("the user's entries made no difference")
	}
	const managed = "/etc/claude-code/managed-settings.d" // This is the jail's own.
	check(t, os.MkdirAll(managed, 0o700))
	check(t, os.WriteFile(managed+"/50-auto-mode.json", fragment, 0o600))
	if !reflect.DeepEqual(config(), asUser) {
		t.Errorf("Claude Code reads other rules from this fragment:\n%s", fragment)
	}
}
