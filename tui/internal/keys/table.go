package keys

// Action is what a key does. Its text is its name in the configuration file.
type Action string

// The actions.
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
	Help        Action = "help"
	Back        Action = "back"
	Quit        Action = "quit"

	Add      Action = "add"
	Edit     Action = "edit"
	Delete   Action = "delete"
	Move     Action = "move"
	Mark     Action = "mark"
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

	Choose      Action = "choose"
	Fix         Action = "fix"
	FixAll      Action = "fix-all"
	Silence     Action = "silence"
	AskClaude   Action = "ask-claude"
	ChangedCall Action = "changed-calls"
)

// Place is a set of the places where a key works.
type Place uint

// The places.
const (
	InDenied Place = 1 << iota
	InRules
	InAuto
	InWorkspace
	InDialog

	inLists    = InRules | InWorkspace
	inEditable = inLists | InAuto
	inTabs     = inEditable | InDenied
	everywhere = inTabs | InDialog
)

// The keys of a text field and of a question, which cannot be rebound.
const (
	Enter     = "enter"
	Escape    = "esc"
	Complete  = "tab"
	NextScope = "shift+tab"
	Interrupt = "ctrl+c"
	Yes       = "y"
	No        = "n"
)

type spec struct {
	action Action
	place  Place
	keys   []string
	help   string
}

type specGroup struct {
	title string
	place Place
	specs []spec
	fixed []Line
}

// table declares every key once. The footer, the help screen and docs/reference/keys.md come from it.
func table() []specGroup {
	return []specGroup{
		{title: "Recently denied", place: InDenied, specs: []spec{
			{Approve, InDenied, []string{"enter"}, "Approve once, or withdraw; for a deny rule, go to that rule"},
			{Retry, InDenied, []string{"r"}, "Approve, and wake the session to retry"},
			{MakeRule, InDenied, []string{"a"}, "Make a lasting rule from the call"},
			{Copy, InDenied, []string{"c"}, "Copy the call, or the resume command"},
			{Dismiss, InDenied, []string{"x"}, "Dismiss the row"},
			{Older, InDenied, []string{"f"}, "Show or hide older and handled rows"},
			{AllProjects, InDenied, []string{"A"}, "Show all projects, or this one"},
			{Hooks, InDenied | InWorkspace, []string{"h"}, "Install the hooks that approving needs"},
		}},
		{title: "Allow, Ask, Deny, Auto mode and Workspace", place: inEditable, specs: []spec{
			{Add, inEditable, []string{"a"}, "Add"},
			{Edit, inEditable, []string{"enter", "e"}, "Edit; on a section of Auto mode, unfold or fold it"},
			{Delete, inEditable, []string{"d", "delete"}, "Delete"},
			{Move, inEditable, []string{"m"}, "Move to another list or scope"},
			{Mark, inEditable, []string{"space"}, "Mark several for one move or delete"},
			{Order, inLists, []string{"o"}, "Change the order on screen"},
			{Suggest, InRules, []string{"s"}, "Suggest allow rules from the history"},
			{BuiltIn, InAuto, []string{"b"}, "Switch a section's built-in rules off or on"},
			{Critique, InAuto, []string{"c"}, "Critique the auto mode rules"},
		}},
		{title: "Everywhere", place: everywhere, specs: []spec{
			{PreviousTab, inTabs, []string{"left", "shift+tab"}, "Previous tab"},
			{NextTab, inTabs, []string{"right", "tab"}, "Next tab"},
			{Up, everywhere, []string{"up", "k"}, "Up"},
			{Down, everywhere, []string{"down", "j"}, "Down"},
			{Top, everywhere, []string{"home", "g"}, "First row"},
			{Bottom, everywhere, []string{"end", "G"}, "Last row"},
			{PageUp, everywhere, []string{"pgup"}, "Page up"},
			{PageDown, everywhere, []string{"pgdown"}, "Page down"},
			{DetailUp, everywhere, []string{"K", "shift+up", "ctrl+u"}, "Scroll the detail pane up"},
			{DetailDown, everywhere, []string{"J", "shift+down", "ctrl+d"}, "Scroll the detail pane down"},
			{View, everywhere, []string{"v"}, "View the row in full"},
			{Filter, everywhere, []string{"/"}, "Filter the list"},
			{Try, inTabs, []string{"t"}, "Try a call in all six modes"},
			{Problems, inTabs, []string{"p"}, "List the problems"},
			{Undo, inTabs, []string{"u"}, "Undo the last change"},
			{Help, everywhere, []string{"?"}, "Help"},
			{Back, everywhere, []string{"esc"}, "Back: close, clear the filter, or clear the marks"},
			{Quit, everywhere, []string{"q"}, "Quit"},
		}, fixed: []Line{
			{Keys: "1–6", Help: "Go to a tab"},
			{Keys: Interrupt, Help: "Quit, even from a text field"},
			{Keys: "mouse", Help: "The wheel scrolls; a click chooses a tab or a row"},
		}},
		{title: "Dialogs", place: InDialog, specs: []spec{
			{Choose, InDialog, []string{"enter"}, "Choose; in a list of problems, go to the rule"},
			{Fix, InDialog, []string{"f"}, "Fix the problem, after its diff"},
			{FixAll, InDialog, []string{"F"}, "Fix every problem whose fix changes no verdict"},
			{Silence, InDialog, []string{"x"}, "Silence the problem, or bring it back"},
			{AskClaude, InDialog, []string{"C"}, "Run Claude Code's own critique, which uses your account"},
			{ChangedCall, InDialog, []string{"ctrl+r"}, "List the past calls whose verdict a change would alter"},
		}, fixed: []Line{
			{Keys: Yes + ", " + No, Help: "Answer a question; enter takes the marked answer, at first No"},
		}},
		{title: "A text field", fixed: []Line{
			{Keys: Enter, Help: "Save"},
			{Keys: Escape, Help: "Cancel"},
			{Keys: Complete, Help: "Complete a tool name or a path"},
			{Keys: NextScope, Help: "Next scope; when trying a call, next mode"},
			{Keys: "ctrl+j", Help: "New line"},
			{Keys: "ctrl+a, ctrl+e", Help: "Start, end"},
			{Keys: "ctrl+w, ctrl+u, ctrl+k", Help: "Delete a word, to the start, to the end"},
			{Keys: "↑, ↓, pgup, pgdown", Help: "Move by line in a long text; scroll the preview"},
		}},
	}
}
