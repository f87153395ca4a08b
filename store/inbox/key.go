package inbox

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"strings"

	"permtui/model"
)

// keyOf names one exact call in one session and folder. It is the same for the call as a transcript records it and as
// a hook is told of it, and is safe as a file name.
func keyOf(session string, call model.Call) (string, error) {
	input, err := exactInput(call)
	if err != nil {
		return "", err
	}
	identity, err := json.Marshal([]any{session, call.Cwd, call.Tool, input}) // This sorts the keys of objects.
	sum := sha256.Sum256(identity)
	return hex.EncodeToString(sum[:]), err
}

// exactInput returns the part of a call's input that a grant is bound to.
func exactInput(call model.Call) (map[string]any, error) {
	var input map[string]any
	decoder := json.NewDecoder(bytes.NewReader(call.Input))
	decoder.UseNumber()
	if err := decoder.Decode(&input); err != nil || input == nil {
		return nil, errors.New("the call's input is not a JSON object")
	}
	// The model rewords a command's description when it tries again.
	if call.Tool == "Bash" || call.Tool == "PowerShell" {
		delete(input, "description")
	}
	// A transcript has a file's path as the model wrote it, and a hook gets it made absolute.
	field := model.MainField(call.Tool)
	if path, ok := input[field].(string); ok && strings.HasSuffix(field, "path") {
		home, _ := os.UserHomeDir() // Without one, a path with "~" matches no hook's.
		places := model.Places{System: model.SystemOf(runtime.GOOS), Home: home, Cwd: call.Cwd}
		input[field] = places.Expand(path)
	}
	return input, nil
}
