package secret

import (
	"slices"
	"strings"
	"unicode"
)

// address is what the scanner knows about the URL that it is in.
type address struct {
	// pathStart and end bound the URL's path.
	pathStart, end int
	// public reports a host whose paths are full of hashes and document ids, and hold no keys.
	public bool
	// grantsAccess reports an MCP server or a webhook, whose address is often its only credential.
	grantsAccess bool
}

var (
	publicHosts = words(`github.com githubusercontent.com gitlab.com bitbucket.org codeberg.org huggingface.co
		pythonhosted.org docs.google.com drive.google.com notion.so notion.site figma.com stackoverflow.com`)
	// beforeID holds path segments that an id follows. So does any plural, as in /users/ID.
	beforeID = words("commit blob tree raw archive compare rev sha256 d file id page post ipfs tx address")
	// loginClients take a login as user/password@database, where the database is optional.
	loginClients = words("sqlplus sqlcl sqlldr expdp impdp rman dgmgrl")
)

// url starts on the URL whose authority begins here.
func (s *scanner) url(at int) {
	inURL := func(c byte) bool { return inBareValue(c) && c != '?' && c != '#' }
	pathStart := s.skip(at, func(c byte) bool { return inURL(c) && c != '/' })
	end := s.skip(pathStart, func(c byte) bool { return inURL(c) && c != ':' })
	host, text := "."+strings.ToLower(s.text[at:pathStart]), strings.ToLower(s.text[at:end])
	s.address = address{
		pathStart: pathStart, end: end,
		public: slices.ContainsFunc(publicHosts(), func(name string) bool { return strings.HasSuffix(host, "."+name) }),
		grantsAccess: strings.Contains(text, "mcp") || strings.Contains(text, "hook") ||
			strings.HasSuffix(text, "/sse"),
	}
	s.userInfo(at)
}

// userInfo hides the password of the URL whose authority starts here, or a token in the place of its user.
func (s *scanner) userInfo(at int) {
	end := s.skip(at, func(c byte) bool { return c > ' ' && !isQuote(c) && c != '/' && c != '\\' })
	// A password with a slash, as base64 makes them, is often left unescaped. A host is followed by a port's digits.
	if _, rest, found := strings.Cut(s.text[at:end], ":"); found && s.has(end, "/") && isPasswordStart(rest) {
		const longest = 128
		tail := s.text[end:min(end+longest, len(s.text))]
		if i := strings.IndexAny(tail, "@:?\"'\\ \n"); i > 0 && tail[i] == '@' && tail[i-1] != '/' {
			end += i + 1
		}
	}
	info := s.text[at:max(at, at+strings.LastIndexByte(s.text[at:end], '@'))]
	user, password, _ := strings.Cut(info, ":")
	if len(user) >= 20 && !strings.ContainsAny(user, ".@") {
		s.hide(span{at, at + len(user)}, generated)
	}
	if password != "x-oauth-basic" {
		s.hide(span{at + len(info) - len(password), at + len(info)}, literal)
	}
}

// isPasswordStart tells the text after an authority's colon from a port, a variable and a whole password.
func isPasswordStart(text string) bool {
	return strings.Trim(text, "0123456789") != "" && !strings.ContainsAny(text, "@$%{<*]")
}

// pathKey hides the segment of a URL's path that starts here, if it is a key and not the id of a resource.
func (s *scanner) pathKey(start int) bool {
	if start <= s.address.pathStart || start >= s.address.end || s.text[start-1] != '/' || s.address.public {
		return false
	}
	segment := span{start, s.skip(start, func(c byte) bool { return inWord(c) || strings.IndexByte("=+%~", c) >= 0 })}
	switch previous := s.previous; {
	case kindOf(strings.TrimSuffix(previous, "s")) != 0:
		return s.hide(segment, func(text string) bool { return random(text) && generated(text) })
	case s.address.grantsAccess:
		return s.hide(segment, func(text string) bool {
			return isUUID(text) || isKeySegment(text, 16) || hasMixedRun(text, 16)
		})
	case strings.HasSuffix(previous, "s") && len(previous) > 2 && !strings.Contains(previous, "."),
		slices.Contains(beforeID(), previous):
		return false
	}
	return s.hide(segment, func(text string) bool { return !isUUID(text) && (isKeySegment(text, 20) || isHexKey(text)) })
}

// hasMixedRun reports whether text has a long run of letters and digits, with some of each.
func hasMixedRun(text string, shortest int) bool {
	runs := strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	return !strings.Contains(text, ".") && slices.ContainsFunc(runs, func(run string) bool {
		inner := strings.Trim(run, "0123456789") // A name may end in a version.
		hasDigits := len(run)-len(inner) > 2 || strings.ContainsFunc(inner, unicode.IsDigit)
		return len(run) >= shortest && inner != "" && hasDigits
	})
}

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdefABCDEF") == "" }

func isHexKey(text string) bool { return isHex(text) && hasMixedRun(text, 32) }

func isUUID(text string) bool {
	return len(text) == 36 && strings.Count(text, "-") == 4 && strings.Trim(text, "0123456789abcdefABCDEF-") == "" &&
		strings.Trim(text, "0-") != ""
}

// isKeySegment tells a generated key from a file name, a version or the title of a page.
func isKeySegment(text string, shortest int) bool {
	if len(text) < shortest || strings.ContainsAny(text, ".") || !generated(text) {
		return false
	}
	run, longestRun, digitGroups, caseChanges := 0, 0, 0, 0
	for i, c := range []byte(text) {
		if !isLetter(c) && !isDigit(c) {
			run = 0
			continue
		}
		run++
		longestRun = max(longestRun, run)
		switch {
		case run == 1:
		case isDigit(c) && isLetter(text[i-1]):
			digitGroups++
		case unicode.IsUpper(rune(c)) && unicode.IsLower(rune(text[i-1])):
			caseChanges++
		}
	}
	return longestRun >= 16 && digitGroups >= 2 || caseChanges >= 2 && (digitGroups+caseChanges)*5 >= len(text)
}

// login hides the password of "user/password@database" or "user:password@host:port", given the user. Packages, images
// and mail addresses have the same forms, so the program, the host or the password must show that this is a login.
func (s *scanner) login(start, end int) bool {
	const longest = 128
	slash := s.has(end, "/")
	if !slash && !s.has(end, ":") || s.has(end+1, "/") || start > 0 && strings.IndexByte("/@", s.text[start-1]) >= 0 {
		return false
	}
	isClient := slices.Contains(loginClients(), s.command.program) ||
		slices.Contains(loginClients(), s.command.likelyProgram)
	named := isClient && !strings.Contains(s.text[start:end], ".")
	if slash && named && s.skipQuotes(end+1) > end+1 { // Oracle wants quotes around a password with punctuation.
		return s.hide(s.value(end+1), literal)
	}
	at := end + 1
	for at < min(end+longest, len(s.text)) && inBareValue(s.text[at]) && strings.IndexByte("@/:*", s.text[at]) < 0 {
		at++
	}
	password := span{end + 1, at}
	if !s.has(at, "@") {
		isFile := s.has(at, "/") || strings.Contains(s.text[password.start:at], ".")
		return slash && named && !isFile && s.hide(password, literal)
	}
	hostEnd := s.skip(at+1, inWord)
	host := s.text[at+1 : hostEnd]
	hasPort := s.has(hostEnd, ":") && s.skip(hostEnd+1, isDigit) > hostEnd+1 && !strings.HasPrefix(host, "sha")
	switch {
	case hasPort, s.has(at, "@tcp("), s.has(at, "@unix("), s.has(at, "@//"),
		slash && (named || namesConnection(s.previous) || namesDatabase(host)):
		return s.hide(password, literal)
	case slash && host != "" && isLetter(host[0]) && !strings.ContainsFunc(host[:min(2, len(host))], unicode.IsDigit):
		return s.hide(password, func(text string) bool { return random(text) && text != strings.ToLower(text) })
	}
	return false
}

// namesDatabase tells a host such as "db", "salesdb.example.com" or "ORCL" from a package's version or branch.
func namesDatabase(host string) bool {
	const shortestCommit = 7
	name, _, _ := strings.Cut(strings.ToLower(host), ".")
	isCommit := len(name) >= shortestCommit && isHex(name)
	name = strings.TrimRight(name, "0123456789")
	return !isCommit && strings.HasSuffix(name, "db") ||
		slices.Contains([]string{"database", "oracle", "orcl", "xe"}, name)
}

// namesConnection reports a word that a database login follows, as in DB_CONN=, jdbc:oracle:thin: or SQL's CONNECT.
func namesConnection(word string) bool {
	parts := strings.FieldsFunc(strings.ToLower(word), func(c rune) bool { return !unicode.IsLetter(c) })
	return slices.ContainsFunc(strings.Fields("sql exp imp conn connect connection dsn db database oracle thin userid"),
		func(name string) bool { return slices.Contains(parts, name) })
}
