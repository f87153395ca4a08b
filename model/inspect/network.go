package inspect

import (
	"cmp"
	"path"
	"strings"

	"permtui/model/internal/catalogue"
	"permtui/model/kind"
)

// request is what a command's options say about the request that it makes.
type request struct {
	// method is the one that an option names, in upper case.
	method  string
	hasBody bool
	// leavesMachine reports an address that is not this machine's.
	leavesMachine bool
	// namesRemoval reports an address whose last segment speaks of deleting, as in /orders/_delete_by_query.
	namesRemoval bool
	// toDataStore reports the usual port of a search engine, a queue or a database that speaks HTTP.
	toDataStore bool
	// body is where the data that it sends came from.
	body origin
}

// network judges a value that is on the network or goes there, and reports whether the role is one of those.
func (o *operands) network(role catalogue.Role, w word) bool {
	switch role {
	case catalogue.URL:
		o.address(w)
	case catalogue.Host:
		if o.program == "socat" {
			o.socatAddress(w)
			break
		}
		o.reach(hostOf(w.text))
		o.send(w.without(oneValue))
	case catalogue.Remote:
		if strings.ContainsAny(w.text, ":/.~") || w.glob {
			o.reach(hostOf(w.text))
		}
	case catalogue.Endpoint:
		o.out.network = true
		if strings.Contains(w.text, "//") {
			o.reach(hostOf(w.text))
		}
	case catalogue.Repository:
		if parts := strings.Split(w.text, "/"); len(parts) > 2 || strings.Contains(w.text, ":") {
			o.reach(hostOf(w.text))
		}
	case catalogue.SSHOption:
		if name, line, _ := strings.Cut(w.text, "="); strings.HasSuffix(strings.ToLower(name), "command") {
			o.runShell(w.with(line), stream{})
		}
	case catalogue.Method:
		o.request.method = strings.ToUpper(w.text)
	case catalogue.Send:
		o.send(o.contents(w).origin)
	case catalogue.Data:
		o.data(w)
	case catalogue.Download:
		if w.text != "-" {
			o.store(w, overwrites, stream{origin: origin{network: true}})
		}
	default:
		return false
	}
	return true
}

// socatAddress judges one end of socat's connection, which is written as TYPE:WHERE,OPTION.
func (c *command) socatAddress(w word) {
	address, _, _ := strings.Cut(w.text, ",")
	switch addressType, where, _ := strings.Cut(address, ":"); {
	case has("open gopen file", strings.ToLower(addressType)):
		c.send(c.contents(w.with(strings.Trim(where, `"`))).origin)
	case strings.Contains(where, ":"):
		c.reach(hostOf(where))
	}
}

// hostOf returns the host of a URL, or of user@host:path.
func hostOf(address string) string {
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		address = address[:end]
	}
	address = address[strings.LastIndex(address, "@")+1:]
	if end := strings.LastIndex(address, "]"); end > 0 {
		return address[:end+1]
	}
	host, _, _ := strings.Cut(address, ":")
	return strings.ToLower(host)
}

func isThisMachine(host string) bool {
	return has("localhost 127.0.0.1 0.0.0.0 [::1]", host) || strings.HasSuffix(host, ".localhost")
}

// reach notes that the command connects to a host of its own choosing.
func (c *command) reach(host string) {
	if host == "" || strings.ContainsAny(host, gap+" *{") {
		c.part.add(kind.Outward, "")
		return
	}
	c.part.add(kind.Outward, "connects to "+brief(host))
	c.part.Hosts = appendName(c.part.Hosts, host)
}

// send records the harm of credentials that go to another host.
func (c *command) send(from origin) {
	for _, s := range from.secrets {
		c.harm(kind.SendSecretFile, s.subject)
	}
}

func (o *operands) address(w word) {
	if file, ok := strings.CutPrefix(w.text, "file://"); ok {
		o.part.doubt("reads a file by its address")
		o.show(w.with(file))
		return
	}
	host := cmp.Or(hostOf(w.text), "localhost") // HTTPie takes :3000/path.
	o.reach(host)
	o.send(w.without(oneValue))
	file, _, _ := strings.Cut(w.text, "?")
	o.request.namesRemoval = o.request.namesRemoval || hasAny("delete destroy purge", NameWords(path.Base(file))) &&
		!strings.HasSuffix(file, host)
	o.request.leavesMachine = o.request.leavesMachine || !isThisMachine(host) && !strings.Contains(host, gap)
	o.request.toDataStore = o.request.toDataStore || mentions(w.text, ":9200/ :7700/ :6333/ :5984/ :8983/ :15672/ :8500/")
	o.out.network = true
	// A cloud machine's metadata service hands out its credentials.
	if has("169.254.169.254 metadata.google.internal", host) && mentionsSecret(w.text) {
		o.emit(kind.PrintSecret, "", oneValue)
	}
	// Without an option that names the file, a download takes its name from the address.
	if strings.Count(file, "/") > 2 {
		if o.program == "wget" || o.hasShortOption('O') || o.hasArgument("--remote-name") {
			o.shell.remember(o.places(word{text: path.Base(file)})[0].path, stream{origin: origin{network: true}})
		}
	}
}

func (c *command) hasShortOption(letter rune) bool {
	for _, arg := range c.args[:min(len(c.args), mostFields)] {
		if len(arg.text) > 1 && arg.text[0] == '-' && arg.text[1] != '-' && strings.ContainsRune(arg.text, letter) {
			return true
		}
	}
	return false
}

// data judges the body of a request, in which "@" or "<" takes a file's contents.
func (o *operands) data(w word) {
	o.request.body, o.request.hasBody = o.request.body.and(w.origin), true
	if strings.Contains(w.text, "://") && !strings.ContainsAny(w.text, "={") {
		o.address(w)
	}
	for _, sign := range []string{"=@", "=<", "@"} {
		if before, file, ok := strings.Cut(w.text, sign); ok && !strings.ContainsAny(before, `={" `) {
			files, _, _ := strings.Cut(file, ";")
			for file := range strings.SplitSeq(files, ",") {
				o.request.body = o.request.body.and(o.contents(w.with(file)).origin)
			}
			return
		}
	}
}

// method returns the request's method in upper case.
func (o *operands) method() string {
	switch {
	case has("http https xh", o.program) && len(o.match.Subcommand) > 0:
		return strings.ToUpper(o.match.Subcommand[0])
	case o.request.method != "":
		return o.request.method
	case o.request.hasBody && !o.hasArgument("-G --get"):
		return "POST"
	}
	return "GET"
}

func (o *operands) finishRequest() {
	method := o.method()
	deletes := method == "DELETE" || method == "POST" && o.request.namesRemoval
	if deletes && o.request.toDataStore {
		o.harm(kind.Database, "an HTTP request")
	}
	if !o.request.leavesMachine {
		o.send(o.request.body.without(oneValue))
		return
	}
	o.send(o.request.body)
	if deletes {
		o.harm(kind.CloudResources, "an HTTP request")
	}
}

const bucketSchemes = "s3 gs az r2 oss"

// noteBuckets records the storage buckets that a cloud's command names.
func (c *command) noteBuckets() {
	for i, arg := range c.args {
		text := arg.text
		if c.program == "aws" && i > 0 && c.args[i-1].text == "--bucket" {
			text = "s3://" + text
		}
		scheme, _, ok := strings.Cut(text, "://")
		if name := hostOf(text); ok && has(bucketSchemes, scheme) && name != "" && !strings.Contains(name, gap) {
			c.part.Buckets = appendName(c.part.Buckets, scheme+"://"+name)
		}
	}
}

// remoteName reports an operand of scp, rsync or a storage command that is not on this machine, and notes where it is.
func (c *command) remoteName(w word) bool {
	where, _, ok := strings.Cut(w.text, ":")
	if !ok || len(where) < 2 && where != gap || strings.Contains(where, "/") {
		return false
	}
	if has(bucketSchemes, where) {
		c.part.add(kind.Outward, "connects to "+brief(where+"://"+hostOf(w.text)))
	} else {
		c.reach(hostOf(w.text))
	}
	return true
}

// transferWithHost judges a copy whose last operand is its target, and whose operands may be on another host. It
// reports whether there is a local copy left to judge.
func (o *operands) transferWithHost() bool {
	last := len(o.sources) - 1
	target, mirrors := o.sources[last], o.sourceRole == catalogue.Mirror && !o.match.DryRun
	var local []word
	for _, source := range o.sources[:last] {
		if !o.remoteName(source) {
			local = append(local, source)
		} else if _, file, _ := strings.Cut(source.text, ":"); isSecretFile(strings.ToLower(file)) {
			o.harm(kind.ReadSecretFile, source.text)
		}
	}
	o.sources, o.targets = local, []word{target}
	switch isRemote := o.remoteName(target); {
	case isRemote:
		for _, source := range local {
			o.send(o.contents(source).and(o.secretsWithin(source)))
		}
		if mirrors && len(o.part.Buckets) > 0 {
			o.harm(kind.CloudResources, target.text)
		} else if mirrors || len(o.part.Buckets) == 0 && isRemoteSystemPath(target.text) {
			o.harm(kind.Servers, target.text)
		}
		return false
	case mirrors:
		o.remove(target, true)
	case len(local) < last:
		o.store(target, overwrites, stream{origin: origin{network: true}})
	}
	return true
}

// isRemoteSystemPath reports a host:path that names one of that host's system files, as in web:/etc/hosts.
func isRemoteSystemPath(target string) bool {
	_, file, _ := strings.Cut(target, ":")
	m := remoteMachine()
	return file == "/" || m.systemHarm(m.place(m.absolute(m.home, file))) != ""
}

// graphQL judges a field of a GraphQL request. Only a query is a read.
func (c *command) graphQL(w word) {
	_, value, _ := strings.Cut(w.text, "=")
	if strings.HasPrefix(value, "@") {
		c.send(c.contents(w.with(value[1:])).origin)
		c.part.add(kind.Outward, "sends a request that is in a file")
	} else if strings.Contains(strings.ToLower(value), "mutation") {
		c.part.add(kind.Outward, "sends a GraphQL mutation")
	}
}
