"""Runs inside the jail: as session.py, but the CLI runs interactively on a pseudo-terminal.

A PermissionRequest hook notes each prompt and declines it. It comes from a plugin, so the case's settings stay as
written. Results are read from the session's transcript.
"""

import itertools
import json
import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from pathlib import Path

import mock_api
from session import HOME, Session, write

PLUGIN = Path("/tmp/plugin")
ASKED = Path("/tmp/asked")
ANSWER = Path("/tmp/answer")
# Until a session has run one command it asks about loops and bare assignments, which would tie a verdict to its place.
WARM_UP = {"type": "tool_use", "id": "toolu_warm_up", "name": "Bash", "input": {"command": "true"}}
PATIENCE = 60  # seconds without a new call before the session counts as stuck
# The dialogs about invalid settings and bypass mode, which wait for a key before the session starts.
DIALOG = re.compile(r"Settings (Error|Warning)|WARNING: Claude Code running in Bypass")


def plain(output):
    return " ".join(re.sub(r"\x1b\[[0-9;?<>]*[A-Za-z]", " ", output.decode(errors="replace")).split())


class TerminalSession(Session):
    def __init__(self, cases):
        super().__init__(cases)
        first = self.argv.index("stream-json") + 3  # what follows the SDK's flags belongs to the case
        self.argv = ["claude", mock_api.MARKER, "--plugin-dir", str(PLUGIN), *self.argv[first:]]
        hook = {"type": "command", "command": f"cat >{ASKED}; cat {ANSWER}"}
        write(PLUGIN / ".claude-plugin/plugin.json", {"name": "oracle"})
        write(PLUGIN / "hooks/hooks.json", {"hooks": {"PermissionRequest": [{"hooks": [hook]}]}})
        state = json.loads((HOME / ".claude.json").read_text())
        state["customApiKeyResponses"] = {"approved": [os.environ["ANTHROPIC_API_KEY"][-20:]], "rejected": []}
        if cases[0].get("key") != "skipDangerousModePermissionPrompt":
            state["bypassPermissionsModeAccepted"] = True
        write(HOME / ".claude.json", state)
        self.last_call = time.time()
        self.finished = False

    def script(self):
        for call in itertools.chain([WARM_UP], super().script()):
            seen = self.seen.get(call["id"])  # None for a preparatory call
            decision = {"behavior": "allow"} if seen is None else {"behavior": "deny", "message": "declined"}
            write(ANSWER, {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}})
            ASKED.unlink(missing_ok=True)
            self.last_call = time.time()
            yield call
            if seen is not None and ASKED.exists():
                request = json.loads(ASKED.read_text())
                seen["prompt"] = {k: request.get(k) for k in ("permission_mode", "permission_suggestions")}
        self.finished = True

    def read_transcript(self):
        for path in HOME.glob(".claude/projects/*/*.jsonl"):
            for line in path.read_text().split("\n")[:-1]:
                row = json.loads(line)
                if row["type"] == "user":
                    self.handle(row)
                    self.note_decision(row)

    def note_decision(self, row):
        if decision := row.get("permissionDecision"):
            seen = self.seen.get(row["message"]["content"][0].get("tool_use_id"), {})
            seen["decision"] = decision
            if decision.get("reasonType") == "classifier":
                seen["denied"] = "classifier"  # oracle.verdict's mark for a call that reached it
            elif decision["decision"] == "reject":
                seen["denied"] = decision.get("reasonType", "")

    def run(self):
        script = self.script()
        # Without an answer from auto mode's check the terminal stops at a dialog.
        mock_api.serve(lambda: next(script, mock_api.DONE), lambda call: mock_api.PASSED)
        env = self.environment()
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(ours, (30, 100))
        cli = subprocess.Popen(self.argv, stdin=theirs, stdout=theirs, stderr=theirs, env=env, start_new_session=True)
        output, last = b"", list(self.seen.values())[-1]
        while "result" not in last and cli.poll() is None and time.time() - self.last_call < PATIENCE:
            if select.select([ours], [], [], 0.05)[0]:
                output = output[-8000:] + os.read(ours, 65536)
                if not ANSWER.exists() and DIALOG.search(plain(output)):
                    break
            if self.finished:
                self.read_transcript()
        cli.kill()
        cli.wait()
        self.read_transcript()
        unreached = {"screen": plain(output)[-600:], "started": ANSWER.exists()}
        return [seen or unreached for seen in self.seen.values()]


if __name__ == "__main__":
    json.dump(TerminalSession(json.load(sys.stdin)).run(), sys.stdout)
