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

// startBlockedUpload has the classifier block an upload, by an "aws" that only leaves a file behind.
func startBlockedUpload(t *testing.T) (*terminal, *claude) {
	t.Helper()
	check(t, os.WriteFile(jailHome+"/bin/aws", []byte("#!/bin/sh\ntouch "+uploaded+"\n"), 0o700))
	t.Setenv("PATH", jailHome+"/bin:"+os.Getenv("PATH"))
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
