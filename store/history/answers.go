package history

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"permtui/store/state"
)

// keepAnswers is three times as long as Claude Code keeps a transcript by default.
const keepAnswers = 90 * 24 * time.Hour

// RecordAnswer notes that the person decided a call in permtui. The transcript says only that some hook did. Call it
// before the session gets the answer. It does nothing if the call's id is empty.
func (s Source) RecordAnswer(session, callID string) error {
	if callID == "" {
		return nil
	}
	path := s.answersPath(session)
	if err := state.Create(state.Dir(s.ConfigDir)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	removeOlder(filepath.Dir(path), keepAnswers)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(answerLine(callID))
	return errors.Join(err, file.Close())
}

// answered reports whether RecordAnswer was given a call.
func (s Source) answered(session, callID string) bool {
	data, _ := state.ReadFile(s.answersPath(session)) // Without the file, the call counts as a hook's.
	return bytes.Contains(data, answerLine(callID))
}

// answersPath returns the file of a session's answers. Its name is a hash, since the id is untrusted.
func (s Source) answersPath(session string) string {
	sum := sha256.Sum256([]byte(session))
	return filepath.Join(state.Dir(s.ConfigDir), "answered", fmt.Sprintf("%x", sum[:16]))
}

func answerLine(callID string) []byte { return []byte(strconv.Quote(callID) + "\n") }

// removeOlder removes the files of a folder that have not been written for a time. What it cannot remove stays.
func removeOlder(dir string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
