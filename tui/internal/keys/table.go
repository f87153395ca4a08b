package keys

// Action is what a key does. Its text is its name in the configuration file.
type Action string

// The actions that can be rebound.
const (
	PreviousTab Action = "previous-tab"
	NextTab     Action = "next-tab"
	Up          Action = "up"
	Down        Action = "down"
	Top         Action = "top"
	Bottom      Action = "bottom"
	PageUp      Action = "page-up"
	PageDown    Action = "page-down"
	DetailUp    Action = "detail-up"
	DetailDown  Action = "detail-down"
	View        Action = "view"
	Filter      Action = "filter"
	Try         Action = "try"
	Problems    Action = "problems"
	Undo        Action = "undo"
	Projects    Action = "projects"
	Activity    Action = "activity"
	Setup       Action = "set-up"
	Help        Action = "help"
	Back        Action = "back"
	Quit        Action = "quit"
	Suspend     Action = "suspend"

	Add      Action = "add"
	Edit     Action = "edit"
	Delete   Action = "delete"
	Move     Action = "move"
	Mark     Action = "mark"
	MarkAll  Action = "mark-all"
	OpenFile Action = "open-file"
	Order    Action = "order"
	Suggest  Action = "suggest"
	BuiltIn  Action = "built-in"
	Critique Action = "critique"

	Approve     Action = "approve"
	Retry       Action = "retry"
	MakeRule    Action = "make-rule"
	Copy        Action = "copy"
	Dismiss     Action = "dismiss"
	Older       Action = "older"
	AllProjects Action = "all-projects"
	Hooks       Action = "hooks"
	Reveal      Action = "reveal"
	ForSession  Action = "allow-for-session"
	Refuse      Action = "refuse"
	GoThere     Action = "go-there"
	GoToRule    Action = "go-to-rule"

	TickOption       Action = "tick-option"
	PreviousQuestion Action = "previous-question"

	Choose      Action = "choose"
	Fix         Action = "fix"
	FixAll      Action = "fix-all"
	Silence     Action = "silence"
	AskClaude   Action = "ask-claude"
	ChangedCall Action = "changed-calls"

	Protect   Action = "protections"
	CloseAll  Action = "close-all"
	NextMode  Action = "next-mode"
	StopCall  Action = "stop-call"
	AddTest   Action = "add-test"
	Spellings Action = "other-spellings"

	EveryProject Action = "every-project"
	SayOnce      Action = "say-once"
	Tidy         Action = "tidy"
	Toggle       Action = "take-or-leave"
	ToggleAll    Action = "take-all"
	Unfold       Action = "unfold-group"
	FoldUp       Action = "previous-step"
	Override     Action = "override"

	DraftAsk  Action = "draft-ask"
	DraftDeny Action = "draft-deny"
	ByCause   Action = "by-cause"
	BySession Action = "by-session"
	ByTool    Action = "by-tool"
	Window    Action = "time-window"
	RiskyOnly Action = "risky-only"
)

// The actions whose keys are fixed.
const (
	GoToTab       Action = "go-to-tab"
	Interrupt     Action = "interrupt"
	Yes           Action = "yes"
	No            Action = "no"
	OtherAnswer   Action = "other-answer"
	Number        Action = "number"
	NextScope     Action = "next-scope"
	PreviousScope Action = "previous-scope"

	Submit   Action = "submit"
	Cancel   Action = "cancel"
	Complete Action = "complete"
	Cycle    Action = "cycle"
	NewLine  Action = "new-line"
	Arrows   Action = "arrows"
	// Text stands for every key that a text field takes.
	Text Action = "text"
)

// Place is a set of the places where keys work. Two actions that share a place cannot share a key.
type Place uint64

// The places. A new dialog that has keys of its own adds one, which also gets the keys that all lists share.
const (
	InDenied Place = 1 << iota
	InAllow
	InAsk
	InDeny
	InAuto
	InWorkspace
	InField
	InCall
	InQuestion
	InPicker
	InMenu
	InProblems
	InCritique
	InProtections
	InActivity
	InProjects
	InSuggestions
	InTidy
	InSetup

	inRules    = InAllow | InAsk | InDeny
	inEditable = inRules | InAuto | InWorkspace
	inTabs     = inEditable | InDenied
	everywhere = ^InField
	inTables   = everywhere &^ (InQuestion | InPicker | InMenu | InSetup)
	inDialogs  = everywhere &^ (inTabs | InCall)
)

// kind says what happens when the user gives one of a row's keys to another action.
type kind int

const (
	// yielding rows lose the key to the user's binding. Every new row must be yielding, so that existing configurations
	// keep working.
	yielding kind = iota
	// standard rows keep the key, unless the user gives them another one.
	standard
	// fixed rows keep their keys.
	fixed
)

type row struct {
	action Action
	place  Place
	kind   kind
	// keys are separated by spaces. If " as " follows, the rest is how the footer writes them.
	keys, help string
}

type group struct {
	title string
	rows  []row
}

// table declares every key once. The footer, the help and the key reference come from it.
func table() []group {
	return []group{
		{"Recently denied", []row{
			{Approve, InDenied | InCall, standard, "enter", "Allow, answer, or withdraw"},
			{ForSession, InDenied | InCall, yielding, "s", "Allow for the session"},
			{Refuse, InDenied | InCall, yielding, "n", "Refuse, with a message"},
			{GoThere, InDenied, yielding, "o", "Go to the session"},
			{GoToRule, InDenied, yielding, "e", "Go to its rule or harm"},
			{Retry, InDenied | InCall, standard, "r", "Approve, and retry it"},
			{MakeRule, InDenied | InCall, standard, "a", "Make a rule from the call"},
			{Copy, InDenied | InCall, standard, "c", "Copy the call"},
			{Reveal, InDenied | InCall, yielding, "R", "Reveal or mask secrets"},
			{Dismiss, InDenied, standard, "x", "Dismiss, or restore"},
			{Older, InDenied, standard, "f", "Older and handled rows"},
			{AllProjects, InDenied, standard, "A", "This project only, or all"},
			{Hooks, InDenied | InWorkspace, standard, "h", "Install the hooks"},
		}},
		{"Entries", []row{
			{Add, inEditable, standard, "a", "Add"},
			{Edit, inEditable, standard, "enter e", "Edit, or unfold"},
			{Delete, inEditable, standard, "d delete", "Delete"},
			{Move, inEditable, standard, "m", "Move to a list or scope"},
			{Mark, inEditable, standard, "space", "Mark, to act on several"},
			{MarkAll, inEditable, yielding, "*", "Mark all listed rows"},
			{OpenFile, inEditable | InProblems | InCritique, yielding, "E", "Open it in your editor"},
			{Order, inRules | InWorkspace, standard, "o", "Change the order shown"},
			{Suggest, InAllow, standard, "s", "Suggest from history"},
			{Tidy, InAllow, yielding, "T", "Clean up the allow rules"},
			{EveryProject, inRules | InProblems | InSuggestions | InActivity, yielding, "A", "The same, for all projects"},
			{Override, InAuto, yielding, "o", "Override, or go to a rule"},
			{BuiltIn, InAuto, standard, "b", "Built-in rules off or on"},
			{Critique, InAuto, standard, "c", "Critique the rules"},
		}},
		{"Dialogs", []row{
			{Choose, inDialogs, standard, "enter", "Choose, or go to the rule"},
			{Fix, InProblems | InCritique, standard, "f", "Fix, after the diff"},
			{FixAll, InProblems, standard, "F", "Apply every safe fix"},
			{Silence, InProblems, standard, "x", "Silence, or unsilence"},
			{AskClaude, InCritique, standard, "C", "Claude Code's own critique"},
			{SayOnce, InProjects, yielding, "m", "Move all to user settings"},
			{Toggle, InTidy | InSetup, yielding, "space", "Include or exclude the row"},
			{ToggleAll, InTidy, yielding, "*", "Include or exclude all"},
			{Unfold, InTidy, yielding, "right", "List the rules of a group"},
			{FoldUp, InTidy, yielding, "left", "Back to the groups"},
			{ChangedCall, InField | InQuestion | InPicker, standard, "ctrl+r", "Past calls that it changes"},
			{Yes, InQuestion, fixed, "y Y as y", "Answer yes"},
			{No, InQuestion, fixed, "n N as n", "Answer no"},
			{OtherAnswer, InQuestion, fixed, "left right tab shift+tab as ←/→", "Mark the other answer"},
			{TickOption, InMenu, yielding, "space", "Tick or untick an answer"},
			{PreviousQuestion, InMenu, yielding, "left", "Previous question"},
			{Number, InMenu, fixed, "1 2 3 4 5 6 7 8 9 as 1–9", "Choose by number"},
			{NextScope, InPicker, fixed, "shift+tab tab right", "Next scope"},
			{PreviousScope, InPicker, fixed, "left", "Previous scope"},
		}},
		{"Protection", []row{
			{Protect, InAsk | InDeny, yielding, "s", "Protections (Ask, Deny)"},
			{CloseAll, InProtections, yielding, "a", "Switch them all on"},
			{NextMode, InProtections, yielding, "m", "Judge in the next mode"},
			{Spellings, InField, yielding, "ctrl+o", "Stop a rule's other spellings too"},
			{StopCall, InField, yielding, "ctrl+x", "Draft a rule to stop a tried call"},
			{AddTest, InField, yielding, "ctrl+t", "Add a tried call to the tests"},
		}},
		{"Activity", []row{
			{Window, InActivity, yielding, "w", "The next time window"},
			{RiskyOnly, InActivity, yielding, "r", "Only risky calls, or all"},
			{DraftAsk, InActivity, yielding, "a", "Draft an ask rule"},
			{DraftDeny, InActivity, yielding, "d", "Draft a deny rule"},
			{ByCause, InActivity, yielding, "c", "Filter by the next cause"},
			{BySession, InActivity, yielding, "s", "Only this session, or any"},
			{ByTool, InActivity, yielding, "t", "Only this tool, or any"},
		}},
		{"Everywhere", []row{
			{Try, inTabs, standard, "t", "Try a call in every mode"},
			{Problems, inTabs, standard, "p", "Problems"},
			{Projects, inTabs, yielding, "P", "Projects"},
			{Activity, inTabs, yielding, "L", "Activity: what ran"},
			{Setup, inTabs, yielding, "S", "Set up permtui"},
			{Undo, inTabs, standard, "u", "Undo the last change"},
			{Filter, inTables, standard, "/", "Filter the list"},
			{View, inTables | InQuestion, standard, "v", "View the row in full"},
			{Help, everywhere, standard, "?", "Help"},
			{Back, everywhere, standard, "esc", "Back, or clear"},
			{Quit, everywhere, standard, "q", "Quit"},
			{Suspend, everywhere | InField, yielding, "ctrl+z", "Suspend"},
			{Interrupt, everywhere | InField, fixed, "ctrl+c", "Quit, from anywhere"},
		}},
		{"Moving", []row{
			{PreviousTab, inTabs, standard, "left shift+tab", "Previous tab"},
			{NextTab, inTabs, standard, "right tab", "Next tab"},
			{GoToTab, inTabs, fixed, "1 2 3 4 5 6 as 1–6", "Go to a tab"},
			{Up, everywhere, standard, "up k", "Up"},
			{Down, everywhere, standard, "down j", "Down"},
			{Top, everywhere, standard, "home g", "First row"},
			{Bottom, everywhere, standard, "end G", "Last row"},
			{PageUp, everywhere, standard, "pgup", "Page up"},
			{PageDown, everywhere, standard, "pgdown", "Page down"},
			{DetailUp, everywhere, standard, "K shift+up ctrl+u", "Scroll the detail up"},
			{DetailDown, everywhere, standard, "J shift+down ctrl+d", "Scroll the detail down"},
		}},
		{"A text field", []row{
			{Submit, InField, fixed, "enter", "Save"},
			{Cancel, InField, fixed, "esc", "Cancel"},
			{Complete, InField, fixed, "tab", "Complete a tool name or a path"},
			{Cycle, InField, fixed, "shift+tab", "Next scope, or next mode"},
			{NewLine, InField, fixed, "ctrl+j", "New line"},
			{Arrows, InField, fixed, "up down pgup pgdown as ↑/↓", "Move by line, or scroll"},
			{Text, InField, fixed, "left right home end backspace delete ctrl+a ctrl+e ctrl+b ctrl+f ctrl+h ctrl+d ctrl+w " +
				"ctrl+u ctrl+k ctrl+left ctrl+right alt+left alt+right alt+b alt+f alt+d alt+backspace as ctrl+a/e/w/u/k",
				"Move and delete as in a shell"},
		}},
	}
}
