package powershell

import (
	"slices"
	"strings"

	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// use says what a cmdlet does, as Claude Code sees it.
type use int

const (
	// computes is a cmdlet that needs no rule and takes no path.
	computes use = iota + 1
	// reads is a cmdlet that needs no rule for paths in the workspace.
	reads
	// moves is like reads, for a cmdlet that changes the current folder.
	moves
	// edits is a cmdlet that, in acceptEdits and auto mode, needs no rule for paths in the workspace.
	edits
	// writes is a cmdlet that always needs a rule, and whose paths are checked.
	writes
	// downloads is like writes, for a cmdlet whose positional argument is a URL.
	downloads
)

type cmdlet struct {
	use use
	// parameters holds those that Claude Code accepts. One that takes a value ends in "=", or in "/" if that is a path.
	parameters string
}

const (
	pathParameters   = ` -path/ -literalpath/ `
	filterParameters = pathParameters + `-filter= -include= -exclude= -force `
	commonParameters = ` -verbose -debug -erroraction= -warningaction= -informationaction= -progressaction= -ea= `
)

// cmdletNamed returns a cmdlet's use, and the parameters that Claude Code was seen to accept for it. Claude Code may
// accept more.
func cmdletNamed(name string) cmdlet {
	switch name {
	case "get-childitem":
		return cmdlet{reads, filterParameters + `-recurse -depth= -name -attributes= -directory -file -hidden -readonly
			-system`}
	case "get-content":
		return cmdlet{reads, pathParameters + `-totalcount= -head= -tail= -raw -encoding= -delimiter= -readcount=`}
	case "get-item":
		return cmdlet{reads, pathParameters + `-force -stream=`}
	case "get-itemproperty", "get-itempropertyvalue":
		return cmdlet{reads, pathParameters + `-name=`}
	case "get-filehash":
		return cmdlet{reads, pathParameters + `-algorithm=`}
	case "get-acl":
		return cmdlet{reads, pathParameters + `-audit -filter= -include= -exclude=`}
	case "format-hex":
		return cmdlet{reads, pathParameters + `-encoding= -count= -offset=`}
	case "test-path":
		return cmdlet{reads, pathParameters + `-pathtype= -filter= -include= -exclude= -isvalid -newerthan= -olderthan=`}
	case "resolve-path":
		return cmdlet{reads, pathParameters + `-relative`}
	case "convert-path":
		return cmdlet{reads, pathParameters}
	case "select-string":
		return cmdlet{reads, pathParameters + `-pattern= -simplematch -casesensitive -quiet -list -notmatch -allmatches
		-encoding= -context= -raw -noemphasis`}
	case "set-location", "push-location":
		return cmdlet{moves, pathParameters + `-passthru -stackname=`}
	case "pop-location":
		return cmdlet{moves, `-passthru -stackname=`}
	case "set-content", "add-content":
		return cmdlet{edits, filterParameters + `-value= -encoding= -nonewline -passthru`}
	case "clear-content":
		return cmdlet{edits, filterParameters}
	case "remove-item":
		return cmdlet{edits, filterParameters + `-recurse -whatif`}
	case "new-item":
		return cmdlet{writes, pathParameters + `-name/ -itemtype= -type= -value= -force`}
	case "copy-item":
		return cmdlet{writes, filterParameters + `-destination/ -recurse -passthru`}
	case "move-item":
		return cmdlet{writes, filterParameters + `-destination/ -passthru`}
	case "rename-item":
		return cmdlet{writes, pathParameters + `-newname= -force -passthru`}
	case "out-file":
		return cmdlet{writes, pathParameters + `-filepath/ -encoding= -append -force -nonewline -width=`}
	case "tee-object":
		return cmdlet{writes, pathParameters + `-filepath/ -append`}
	case "export-csv":
		return cmdlet{writes, pathParameters + `-inputobject= -encoding= -force -noclobber -append -notypeinformation
			-delimiter= -usequotes=`}
	case "export-clixml":
		return cmdlet{writes, pathParameters + `-inputobject= -encoding= -force -noclobber -depth=`}
	case "expand-archive":
		return cmdlet{writes, pathParameters + `-destinationpath/ -force -passthru`}
	case "compress-archive":
		return cmdlet{writes, pathParameters + `-destinationpath/ -force -passthru -update -compressionlevel=`}
	case "invoke-webrequest", "invoke-restmethod":
		return cmdlet{downloads, `-outfile/ -infile/ -uri= -method= -body= -contenttype= -headers= -useragent=
			-timeoutsec= -maximumredirection= -maximumretrycount= -retryintervalsec= -credential= -proxy=
			-sessionvariable= -authentication= -token= -form= -usebasicparsing -usedefaultcredentials
			-skipcertificatecheck -skiphttperrorcheck -skipheadervalidation -passthru -resume -disablekeepalive`}
	case "write-output":
		return cmdlet{computes, `-inputobject= -noenumerate`}
	case "write-host":
		return cmdlet{computes, `-object= -nonewline -separator= -foregroundcolor= -backgroundcolor=`}
	case "start-sleep":
		return cmdlet{computes, `-seconds= -milliseconds= -duration=`}
	case "get-date":
		return cmdlet{computes, `-date= -format= -uformat= -displayhint= -asutc`}
	case "get-location":
		return cmdlet{computes, `-psprovider= -psdrive= -stack`}
	case "get-psdrive":
		return cmdlet{computes, `-name= -psprovider=`}
	case "get-alias":
		return cmdlet{computes, `-name= -definition=`}
	case "get-history":
		return cmdlet{computes, `-id= -count=`}
	case "get-random":
		return cmdlet{computes, `-minimum= -maximum= -count=`}
	case "get-timezone":
		return cmdlet{computes, `-name= -id= -listavailable`}
	case "get-host", "get-culture", "get-uiculture", "get-uptime", "get-computerinfo", "get-psprovider",
		"get-netadapter", "get-netipaddress", "convertto-html":
		return cmdlet{computes, ``}
	case "get-member":
		return cmdlet{computes, `-name= -membertype= -static -force`}
	case "get-unique":
		return cmdlet{computes, `-asstring -ontype`}
	case "join-path":
		return cmdlet{computes, `-path= -childpath= -additionalchildpath=`}
	case "split-path":
		return cmdlet{computes, `-path= -literalpath= -parent -leaf -leafbase -extension -qualifier -noqualifier -isabsolute`}
	case "compare-object":
		return cmdlet{computes, `-referenceobject= -differenceobject= -property= -includeequal -excludedifferent`}
	case "convertto-json":
		return cmdlet{computes, `-inputobject= -depth= -compress -asarray`}
	case "convertfrom-json":
		return cmdlet{computes, `-inputobject= -depth= -ashashtable`}
	case "convertto-csv":
		return cmdlet{computes, `-delimiter= -notypeinformation`}
	}
	return cmdlet{}
}

const (
	// formatters only pick from their input or lay it out, and need no rule whatever their parameters.
	formatters = `select-object sort-object group-object where-object measure-object format-table format-list
		format-wide format-custom out-string out-host out-null`
	// evaluators run code that they are given, so that no rule with a pattern allows them.
	evaluators = `invoke-expression pwsh powershell pwsh.exe powershell.exe`
)

// Files is what a command does to files, as far as Claude Code checks it.
type Files struct {
	// Paths holds what Claude Code takes for paths: every positional argument, even a pattern or a text.
	Paths []string
	// Writes reports a command that may create, change or delete them.
	Writes bool
	// Problem says, as a sentence, why Claude Code cannot tell which files the command uses.
	Problem string
}

// arguments returns the positional arguments and the values of path parameters, and the first parameter that the cmdlet
// is not known to take.
func (c Command) arguments(known cmdlet) (paths []Word, unknown string) {
	parameters := known.parameters + commonParameters
	for i := 1; i < len(c.Words); i++ {
		w := c.Words[i]
		name, value, joined := strings.Cut(w.Value, ":")
		switch name = strings.ToLower(name); {
		case !strings.HasPrefix(w.Raw, "-"):
			if known.use != downloads || wordlist.Has(parameters, strings.ToLower(c.Words[i-1].Raw)+"/") {
				paths = append(paths, w)
			}
		case wordlist.Has(parameters, name):
		case wordlist.Has(parameters, name+"/"):
			if joined {
				paths = append(paths, Word{Raw: value, Value: value})
			}
		case wordlist.Has(parameters, name+"="):
			if !joined {
				i++
			}
		case unknown == "":
			unknown = w.Raw
		}
	}
	return paths, unknown
}

// Files returns the paths that Claude Code checks. It knows those of a few cmdlets only.
func (c Command) Files() Files {
	name := c.Name()
	known := cmdletNamed(name)
	if name == "git" {
		var f Files
		for _, w := range c.asBash().Files().Paths {
			f.Paths = append(f.Paths, w.Value)
		}
		return f
	}
	if known.use <= computes {
		return Files{}
	}
	paths, unknown := c.arguments(known)
	f := Files{Writes: known.use >= edits}
	switch {
	case c.hasList():
		f.Problem = "Claude Code cannot check a list that is given to " + c.Words[0].Raw + "."
		return f
	case unknown != "":
		f.Problem = "Claude Code does not know the parameter " + unknown + ", so it cannot tell which files this uses."
	case c.Piped && (f.Writes || !c.namesItsInput()):
		f.Problem = c.Words[0].Raw + " can take paths from the pipe, which Claude Code cannot check."
	}
	for _, w := range paths {
		f.Paths = append(f.Paths, w.Value)
	}
	return f
}

// namesItsInput reports whether Claude Code can tell which files a command reads, although it is in a pipeline.
func (c Command) namesItsInput() bool {
	if c.Name() == "select-string" && c.Source != nil && c.Source.Name() == "get-childitem" {
		return !c.Source.recursesIntoNamedFolder()
	}
	return c.hasParameter("-path -literalpath")
}

// recursesIntoNamedFolder reports a recursive Get-ChildItem that is given any path but ".".
func (c Command) recursesIntoNamedFolder() bool {
	paths, _ := c.arguments(cmdletNamed(c.Name()))
	return c.hasParameter("-recurse -depth") && slices.ContainsFunc(paths, func(w Word) bool { return w.Value != "." })
}

func (c Command) hasParameter(names string) bool {
	return slices.ContainsFunc(c.Words, func(w Word) bool {
		name, _, _ := strings.Cut(w.Raw, ":")
		return wordlist.Has(names, strings.ToLower(name))
	})
}

// hasList reports arguments that are joined by a comma.
func (c Command) hasList() bool {
	return slices.ContainsFunc(c.Words, func(w Word) bool { return w.Continues })
}

// ChangesFolder reports Set-Location and its like.
func (c Command) ChangesFolder() bool { return cmdletNamed(c.Name()).use == moves }

// Edits reports a cmdlet that acceptEdits and auto mode run without a rule, on paths in the workspace.
func (c Command) Edits() bool { return cmdletNamed(c.Name()).use == edits }

// RunsCode reports a command that no rule with a pattern allows, because it runs the code that it is given.
func (c Command) RunsCode() bool { return wordlist.Has(evaluators, c.Name()) }

// ReadOnly reports whether Claude Code runs the command in every mode without a rule. Its paths and the rest of its
// line may still need approval.
func (c Command) ReadOnly() bool {
	known := cmdletNamed(c.Name())
	if known.use == 0 {
		return wordlist.Has(formatters, c.Name()) || c.isReadOnlyProgram()
	}
	_, unknown := c.arguments(known)
	return known.use < edits && unknown == ""
}

// MayBeReadOnly reports a command that looks read-only, and may be on a list of Claude Code's that was not recorded.
func (c Command) MayBeReadOnly() bool {
	verb, _, isCmdlet := strings.Cut(c.Name(), "-")
	return isCmdlet && wordlist.Has("get test select format convertto convertfrom split join write", verb) ||
		wordlist.Has(statusPrograms, c.Name())
}

// AllowForm returns the text that allow rules are tried on, as pattern.PowerShell writes it.
func (c Command) AllowForm() string { return pattern.PowerShell(pattern.Squeeze(c.Text)) }

// DenyForms returns the texts that a deny or ask rule may match. Beside AllowForm, they leave out the command's quotes,
// its redirections, an ".exe", and git's options before its subcommand.
func (c Command) DenyForms() []string {
	name := strings.TrimSuffix(c.Name(), ".exe")
	form := func(args []Word) string {
		values := []string{name}
		for _, w := range args {
			values = append(values, w.Value)
		}
		return pattern.PowerShell(strings.Join(values, " "))
	}
	args := c.Words[1:]
	forms := []string{c.AllowForm(), form(args)}
	for name == "git" && len(args) > 1 && strings.HasPrefix(args[0].Value, "-") {
		if wordlist.Has("-C -c --git-dir --work-tree", args[0].Value) {
			args = args[1:]
		}
		args = args[1:]
	}
	return slices.Compact(append(forms, form(args)))
}
