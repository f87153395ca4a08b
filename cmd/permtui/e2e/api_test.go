//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

type object = map[string]any

// scriptedAPI stands in for the Messages API. Its model makes a Bash call of a prompt line "RUN command", has a
// subagent do so for "DELEGATE command", and repeats the last command when told that it "may retry". Its classifier
// blocks every command that holds "BLOCK".
type scriptedAPI struct {
	mu          sync.Mutex
	serial      int
	lastCommand string
}

type apiRequest struct {
	Model    string
	Stream   bool
	Tools    []json.RawMessage
	Messages []struct {
		Role    string
		Content json.RawMessage
	}
	Safeguards json.RawMessage
}

// news returns the text that has been sent since the model last spoke.
func (r apiRequest) news() string {
	var texts []string
	for _, message := range r.Messages {
		var text string
		var blocks []struct{ Text string }
		switch {
		case message.Role == "assistant":
			texts = nil
		case json.Unmarshal(message.Content, &text) == nil:
			texts = append(texts, text)
		case json.Unmarshal(message.Content, &blocks) == nil:
			for _, block := range blocks {
				texts = append(texts, block.Text)
			}
		}
	}
	return strings.Join(texts, "\n")
}

var orderLine = regexp.MustCompile(`(?m)^(RUN|DELEGATE) (.*)$`)

// call returns the tool that the model uses next, if any, and its input.
func (api *scriptedAPI) call(r apiRequest) (tool string, input object) {
	news := r.news()
	switch order := orderLine.FindStringSubmatch(news); {
	case len(r.Tools) == 0: // A side request, such as that for a title.
		return "", nil
	case order != nil && order[1] == "DELEGATE":
		return "Agent", object{"subagent_type": "general-purpose", "prompt": "RUN " + order[2]}
	case order != nil:
		api.lastCommand = order[2]
	case !strings.Contains(news, "may retry"):
		return "", nil
	}
	return "Bash", object{"command": api.lastCommand}
}

func (api *scriptedAPI) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var r apiRequest
	if json.NewDecoder(request.Body).Decode(&r) != nil || !r.Stream {
		http.NotFound(w, request)
		return
	}
	api.mu.Lock()
	api.serial++
	serial := api.serial
	tool, fields := api.call(r)
	api.mu.Unlock()

	block, delta := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "done"}
	end, verdicts := object{"stop_reason": "end_turn"}, object{}
	if tool != "" {
		id := fmt.Sprint("toolu_", serial)
		fields["description"] = fmt.Sprint("Step ", serial) // A real model words it anew each time.
		input, _ := json.Marshal(fields)
		block = object{"type": "tool_use", "id": id, "name": tool, "input": object{}}
		delta, end["stop_reason"] = object{"type": "input_json_delta", "partial_json": string(input)}, "tool_use"
		verdicts[id] = object{"type": "evaluated", "outcome": "not_flagged"}
		if tool == "Bash" && bytes.Contains(input, []byte("BLOCK")) {
			verdicts[id] = object{"type": "evaluated", "outcome": "flagged", "explanation": "[Mock Rule] mock says no"}
		}
	}
	if r.Safeguards != nil {
		end["safeguard_results"] = []object{
			{"type": "dangerous_tool_use", "status": object{"type": "available", "tool_uses": verdicts}},
		}
	}
	stream(w,
		object{"type": "message_start", "message": object{
			"id": fmt.Sprint("msg_", serial), "type": "message", "role": "assistant", "model": r.Model,
			"content": []object{}, "usage": object{"input_tokens": 10, "output_tokens": 1},
		}},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": end, "usage": object{"output_tokens": 5}},
		object{"type": "message_stop"},
	)
}

func stream(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		data, _ := json.Marshal(event) // The values are plain.
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}
