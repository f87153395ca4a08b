package secret

import (
	"slices"
	"strings"
	"sync"
)

// optionValue says what sort of secret follows an option of a program.
type optionValue int

const (
	// password is joined to the option or follows it, and joinedPassword is only ever joined.
	password optionValue = iota + 1
	joinedPassword
	// account is "user:password".
	account
	cookieList
	// generatedToken is a token after an option that may also take a tag or a name.
	generatedToken
)

const (
	// takesInput stands for any program that reads a secret from its input.
	takesInput = "reads a secret"
	// pythonUpload stands for the publish command of Python's tools. Elsewhere, as in cargo, its -p names a package.
	pythonUpload = "python:publish"
)

var (
	pythonPublishers = words("uv poetry pdm hatch rye maturin")
	// commonWords are the names in secretOptions that also stand in prose and data.
	commonWords = words("login secret enc http https")
)

// secretOptions holds the options whose names do not say that they take a secret, by program or subcommand.
var secretOptions = sync.OnceValue(func() map[string]map[string]optionValue {
	all := map[string]map[string]optionValue{}
	for programs, options := range map[string]map[string]optionValue{
		"curl":          {"-u": account, "-U": account, "--user": account, "--proxy-user": account, "-b": cookieList},
		"http https xh": {"-a": account, "--auth": account},
		"mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za rar unrar": {"-p": joinedPassword},
		"login": {"-p": password, "-t": generatedToken},
		"sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh": {"-p": password},
		"redis-cli valkey-cli":                     {"-a": password},
		"sqlcmd bcp zip unzip ipmitool":            {"-P": password},
		"mosquitto_pub mosquitto_sub":              {"-P": password},
		"ldapsearch ldapadd ldapmodify ldapwhoami": {"-w": password},
		"add-generic-password":                     {"-w": password},
		"enc":                                      {"-k": password, "-K": password},
		"smbclient lftp":                           {"-U": account, "-u": account},
		"secret":                                   {"--body": password, "-b": password, "--value": password},
		"twine vsce ovsx cypher-shell rdesktop altool": {"-p": password},
		"unlock-keychain create-keychain":              {"-p": password},
		"isql osql tsql":                               {"-P": password},
		"ssh-keygen":                                   {"-N": password, "-P": password},
		"nuget choco":                                  {"-k": password},
		"codecov doctl anaconda":                       {"-t": password},
		"skopeo podman buildah":                        {"--creds": account, "--src-creds": account, "--dest-creds": account},
		pythonUpload:                                   {"-p": password, "-t": password, "-a": password},
		"vercel fly flyctl influx":                     {"-t": generatedToken},
		"etcdctl":                                      {"--user": account},
		"sudo " + strings.Join(loginClients(), " "):    {},
	} {
		for program := range strings.FieldsSeq(programs) {
			all[program] = options
		}
	}
	return all
})

// anyOperand marks a subcommand whose only long, random operand is a token.
const anyOperand = -1

// secretOperands holds the subcommands that take a secret without an option, and how many operands come before it.
var secretOperands = sync.OnceValue(func() map[[2]string]int {
	return map[[2]string]int{
		{"cargo", "login"}: anyOperand, {"vault", "login"}: anyOperand, {"bao", "login"}: anyOperand,
		{"wandb", "login"}: anyOperand, {"snyk", "auth"}: anyOperand, {"nuget", "setapikey"}: anyOperand,
		{"nuget", "setApiKey"}: anyOperand, {"luarocks", "login"}: anyOperand, {"poetry", "config"}: anyOperand,
		{"cf", "auth"}: 1, {"rabbitmqctl", "add_user"}: 1, {"rabbitmqctl", "change_password"}: 1,
		{"htpasswd", "-b"}: 2, {"htpasswd", "-bc"}: 2, {"htpasswd", "-cb"}: 2, {"htpasswd", "-Bb"}: 2,
		{"htpasswd", "-nb"}: 1, {"htpasswd", "-Bbn"}: 1, {"mosquitto_passwd", "-b"}: 2,
		{"mysqladmin", "password"}: 0, {"redis-cli", "AUTH"}: 0, {"redis-cli", "auth"}: 0, {"bw", "unlock"}: 0,
		{"net", "user"}: 1, {"composer", "config"}: anyOperand, {"user-secrets", "set"}: anyOperand,
	}
})

// operand hides the secret among the operands of one of secretOperands, which ends here.
func (s *scanner) operand(word string, end int) bool {
	const mostOperands = 5
	place, known := secretOperands()[[2]string{programName(s.previous), word}]
	// This cmdlet has no word before it to look up. Its secret is the first operand, at place 0.
	if !known && !strings.EqualFold(word, "ConvertTo-SecureString") {
		return false
	}
	bareEnd := s.bareEnd
	for i := range mostOperands {
		at := s.skip(end, isSpace)
		value := s.value(at)
		if at == end || value.end <= value.start {
			break
		}
		if i == place && s.hide(value, literal) || place == anyOperand && s.hide(value, isToken) {
			return true
		}
		end = s.skipQuotes(value.end)
	}
	s.bareEnd = bareEnd // The words that were looked at are scanned again.
	return false
}

// isToken tells a token from the name of a registry, an address or a setting.
func isToken(value string) bool { return random(value) && !strings.ContainsAny(value, "=:") }

// readsSecret reports whether a word makes its command take a secret from its input.
func readsSecret(program, previous, word string) bool {
	switch word {
	case "--password-stdin", "--with-token", "--with-api-key", "--token-stdin", "chpasswd":
		return true
	case "-S":
		return program == "sudo"
	case "set", "put":
		return previous == "secret"
	}
	return false
}

// isStoreCommand reports a subcommand whose operands are written name=value, and go into a store of secrets.
func isStoreCommand(previous, word string) bool {
	return (previous == "vault" || previous == "bao") && word == "kv" || previous == "secrets" && word == "set" ||
		previous == "secret" && word == "generic"
}

// storedValue hides the value after a name that ends here, in a command that stores secrets. "@" starts a file's name.
func (s *scanner) storedValue(name string, end int) bool {
	if !s.command.storesSecrets || name[0] == '-' || s.previous == "--from-file" || !s.has(end, "=") || s.has(end, "=@") {
		return false
	}
	switch before := end - len(name) - 1; {
	case isQuote(s.text[before]): // The quotes hold the name too.
		return s.hide(span{end + 1, max(end+1, s.value(before).end)}, opaque)
	case s.text[before] <= ' ' || s.previous == "--from-literal":
		return s.hide(s.value(end+1), opaque)
	}
	return false
}

// option hides the value of one of a program's secretOptions.
func (s *scanner) option(program, word string, start int) bool {
	options := secretOptions()[program]
	if program == takesInput {
		options = secretOptions()["secret"]
	}
	if len(word) < 2 || word[0] != '-' || options == nil || start > 0 && s.text[start-1] > ' ' {
		return false
	}
	kind, at := options[word], start+len(word)
	switch {
	case kind == 0 && word[1] != '-' && options[word[:2]] != 0:
		kind, at = options[word[:2]], start+2
	case kind == 0 && word[1] != '-' && options["-"+word[len(word)-1:]] == account: // As in curl -su.
		kind, at = account, s.skip(at, isSpace)
	case kind != joinedPassword && s.has(at, "="):
		at++
	case kind != joinedPassword:
		at = s.skip(at, isSpace)
	}
	switch kind {
	case password, joinedPassword:
		return s.hide(s.value(at), literal)
	case account:
		return s.account(s.value(at))
	case generatedToken:
		return s.hide(s.value(at), longKey)
	case cookieList:
		return s.cookies(at)
	}
	return false
}

// account hides the password of "user:password", or a key in the place of the user.
func (s *scanner) account(v span) bool {
	const longestUser = 256
	text := s.text[v.start:min(v.end, v.start+longestUser)]
	end := strings.IndexByte(text, ':')
	if end < 0 {
		end = strings.IndexAny(text, "%,")
	}
	if end < 0 {
		return false
	}
	hidden := end >= 20 && !strings.ContainsAny(text[:end], ".@") && s.hide(span{v.start, v.start + end}, generated)
	return s.hide(span{v.start + end + 1, v.end}, literal) || hidden
}

// nameKind says what sort of value the name of a variable, option or key implies.
type nameKind int

const (
	// A passwordName's value may be any word, and a tokenName's any but a short one.
	passwordName nameKind = iota + 1
	tokenName
	// A secretName's value may also be the name of a secret.
	secretName
	// A looseName only hints at one, as "key" does.
	looseName
	authorization
	bearer
	cookieName
)

type nameEnding struct {
	kind nameKind
	ends []string
}

// nameEnds holds how the names of each sort end, in lower case. A leading "_" stands for the start of a word.
var nameEnds = sync.OnceValue(func() []nameEnding {
	return []nameEnding{
		{passwordName, strings.Fields("password passwd passphrase _pass _pwd _pw storepass keypass sshpass requirepass")},
		{authorization, []string{"authorization"}},
		{bearer, []string{"bearer"}},
		{cookieName, []string{"_cookie"}},
		{tokenName, strings.Fields("token apikey api_key client_secret secret_key access_key secret_key_base")},
		{secretName, strings.Fields(`secret credential credentials accesskey secretkey privatekey private_key auth_key
			authkey license_key master_key encryption_key signing_key service_key role_key admin_key app_key account_key
			accountkey subscription_key licensekey masterkey encryptionkey signingkey servicekey rolekey adminkey appkey
			subscriptionkey`)},
		{looseName, strings.Fields("_key _sig _signature _auth _pat _jwt _session _sessionid _secret_id _salt")},
	}
})

func kindOf(name string) nameKind {
	const longest = 32
	var buffer [longest + 1]byte
	lower := append(buffer[:0], '_')
	for _, c := range []byte(name[max(len(name)-longest, 0):]) {
		switch {
		case isLetter(c):
			c |= 0x20
		case !isDigit(c):
			c = '_'
		}
		lower = append(lower, c)
	}
	endsIn := func(end string) bool {
		return len(lower) >= len(end) && lower[len(lower)-1] == end[len(end)-1] && string(lower[len(lower)-len(end):]) == end
	}
	for _, row := range nameEnds() {
		if slices.ContainsFunc(row.ends, endsIn) {
			return row.kind
		}
	}
	// As in API_KEY_PROD.
	for _, part := range []string{"TOKEN_", "API_KEY_", "SECRET_", "PASSWORD_"} {
		if len(name) <= longest*2 && strings.Contains(name, part) {
			return looseName
		}
	}
	return 0
}

// named hides the value that follows a word which is named for a secret.
func (s *scanner) named(word string, start int) {
	if len(word) < 2 {
		return
	}
	end := start + len(word)
	closed := s.skipQuotes(end)
	if closed > end && s.has(closed, "]") {
		closed++
	}
	sign := s.skip(closed, isSpace)
	at := sign
	for at < min(sign+2, len(s.text)) && (s.text[at] == '=' || s.text[at] == ':' || at > sign && s.text[at] == '>') {
		at++
	}
	if word[0] == '-' && closed > end && s.has(closed, ",") { // The option's value is the next string of a list.
		sign = s.skip(closed+1, func(c byte) bool { return c <= ' ' })
		if at = sign; s.skipQuotes(at) == at {
			return
		}
	} else if at == sign && (closed > end || sign == end) {
		return
	}
	kind := kindOf(word)
	switch {
	case strings.EqualFold(s.previous, "identified") && strings.EqualFold(word, "by"):
		kind = passwordName
	case strings.EqualFold(strings.TrimLeft(word, "-"), "value"): // As in {"name": "API_TOKEN", "value": "…"}.
		kind = kindOf(s.previous)
	case word == "code" && start > 0 && (s.text[start-1] == '?' || s.text[start-1] == '&'): // OAuth's, or Azure's key.
		kind = looseName
	}
	switch {
	case kind == 0:
	case at == sign:
		s.afterSpace(kind, word, at)
	case s.text[end:at] == "=":
		s.afterSign(kind, at, true)
	case s.text[end:at] == ":" && strings.HasPrefix(s.previous, "-pass"): // As in openssl's -passin pass:text.
		s.hide(s.value(at), literal)
	default:
		at = s.skip(at, isSpace)
		header := s.previous == "-H" || s.previous == "--header"
		s.afterSign(kind, at, header || kind == passwordName && s.skipQuotes(at) > at)
	}
}

// afterSign hides a value after "=" or ":". sure reports that it cannot be prose or code.
func (s *scanner) afterSign(kind nameKind, at int, sure bool) {
	plausible := random
	switch {
	case kind == cookieName:
		s.cookies(at)
		return
	case kind == authorization:
		at = s.skipQuotes(at)
		scheme := s.skip(at, isLetter)
		schemes := strings.Fields("bearer basic token apikey bot key oauth ssws")
		if s.has(scheme, " ") && slices.Contains(schemes, strings.ToLower(s.text[at:scheme])) {
			at, plausible = s.skip(scheme, isSpace), literal
		}
	case kind == looseName:
		plausible = longKey
	case sure && kind == passwordName:
		plausible = literal
	case sure:
		plausible = opaque
	}
	s.hide(s.value(at), plausible)
}

// afterSpace hides the value of an option, of a setting, or of a keyword such as Bearer or SQL's PASSWORD.
func (s *scanner) afterSpace(kind nameKind, word string, at int) {
	isOption, quoted := word[0] == '-', s.skipQuotes(at) > at
	switch {
	case isOption && kind == cookieName:
		s.cookies(at)
	case kind == cookieName, kind == authorization:
	case strings.HasPrefix(word, "--no-"), strings.HasPrefix(word, "--with-"):
	case kind == passwordName && (isOption || word == "PASSWORD" && quoted || strings.EqualFold(word, "by")):
		s.hide(s.value(at), literal)
	case isOption && (kind == tokenName || kind == bearer):
		s.hide(s.value(at), opaque)
	case kind == bearer || kind != looseName && (isOption || s.command.sets):
		s.hide(s.value(at), random)
	case kind != looseName && kind != secretName || isOption || s.command.sets:
		s.hide(s.value(at), longKey)
	}
}

// longKey reports whether value can hardly be anything but a key.
func longKey(value string) bool {
	return len(value) >= 16 && !strings.ContainsAny(value, ". ") && strings.Count(value, "/") < 3 && generated(value)
}
