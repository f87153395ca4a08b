package history

import (
	"bytes"
	"slices"

	"permtui/model/denial"
)

// search is the hunt for one call's result, in the transcripts of its session.
type search struct {
	cursors map[string]*cursor
	outcome denial.Outcome
}

// Outcome says what became of a call in a session that has a denial. Asked again, it reads only new lines.
func (r *Reader) Outcome(sessionID, id string) denial.Outcome {
	hunt := r.searches[callID{sessionID, id}]
	if hunt == nil {
		hunt = &search{cursors: map[string]*cursor{}}
		r.searches[callID{sessionID, id}] = hunt
	}
	for _, s := range r.sessions {
		if hunt.outcome != denial.NoResult {
			break
		}
		named := len(s.main.denials) > 0 && s.main.denials[0].Session == sessionID
		if s.id == sessionID || named {
			for _, t := range s.transcripts() {
				hunt.follow(t.path, id)
			}
		}
	}
	return hunt.outcome
}

func (s *search) follow(path, id string) {
	if s.cursors[path] == nil {
		s.cursors[path] = &cursor{}
	}
	s.cursors[path].follow(path, func(line []byte, _ span) bool {
		if !hintsOf(line).result || !bytes.Contains(line, []byte(id)) {
			return true
		}
		r := parseRow(line)
		results := r.results()
		at := slices.IndexFunc(results, func(b block) bool { return b.id == id })
		if at < 0 {
			return true
		}
		s.outcome = denial.Finished
		if r.kindOf(results[at]) != "" {
			s.outcome = denial.Stopped
		}
		return false
	})
}
