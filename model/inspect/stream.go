package inspect

import (
	"slices"

	"permtui/model/kind"
)

// stream is what is known of a command's input or output.
type stream struct {
	// text is the content, if hasText. It may hold gaps.
	text    string
	hasText bool
	// inexact reports that the text is a guess.
	inexact bool
	// plain reports one word that is no option, such as a commit's id.
	plain bool
	// paths holds patterns for the files that the stream lists, as find's output does.
	paths []word
	origin
}

// origin says where a stream or a word came from.
type origin struct {
	// network reports text that was downloaded, and decoded text that was decoded from what is not known.
	network, decoded bool
	// listsAll reports the output of a command that lists every container, image or key.
	listsAll bool
	// secrets holds the credentials in the text. Each becomes a harm when it is shown or sent.
	secrets []credential
}

// credential is a secret that a command has written to its output.
type credential struct {
	part    *draft
	harm    kind.Harm
	subject string
	extent  extent
}

// extent says how much a credential takes in.
type extent int

const (
	oneValue extent = iota
	wholeFile
	wholeEnvironment
	// amongOthers is a credential file in a folder that is read as a whole. Only sending it is a harm.
	amongOthers
)

// show records the harm of the credentials, which have reached a place where they can be read.
func (o origin) show() {
	for _, s := range o.secrets {
		if s.extent != amongOthers {
			s.part.addHarm(s.harm, s.subject)
		}
	}
}

// without drops the credentials of an extent.
func (o origin) without(e extent) origin {
	o.secrets = slices.DeleteFunc(slices.Clone(o.secrets), func(s credential) bool { return s.extent == e })
	return o
}

// and returns the origin of text that is made of two others.
func (o origin) and(other origin) origin {
	const mostSecrets = 16
	o.network, o.decoded = o.network || other.network, o.decoded || other.decoded
	o.listsAll = o.listsAll || other.listsAll
	for _, s := range other.secrets {
		if len(o.secrets) == mostSecrets {
			origin{secrets: []credential{s}}.show() // Too many to follow.
		} else if !slices.Contains(o.secrets, s) {
			o.secrets = append(slices.Clip(o.secrets), s)
		}
	}
	return o
}

// then returns the output of two commands in a row.
func (s stream) then(next stream) stream {
	both := stream{origin: s.and(next.origin), inexact: true}
	if len(s.text)+len(next.text) <= longestValue {
		both.text, both.hasText = s.text+next.text, s.hasText || next.hasText
	}
	if len(s.paths)+len(next.paths) <= mostFields {
		both.paths = slices.Concat(s.paths, next.paths)
	}
	for i := range both.paths {
		both.paths[i].inexact = true // The other command may list anything.
	}
	return both
}

func textStream(text string) stream { return stream{text: text, hasText: true} }
