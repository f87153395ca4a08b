package automode

import (
	"net/netip"
	"slices"
	"strings"

	"permtui/model/inspect"
	"permtui/model/internal/wordlist"
	"permtui/model/secret"
)

// Destination is a place that calls reach: a bucket, a host, or one owner's part of a shared host.
type Destination struct {
	Type DestinationType
	// Name is written as in a slot: "s3://acme-builds", "ci.acme.dev" or "github.com/acme". It holds no credential.
	Name string
	// Shared reports a host that strangers can also use. Trusting it would trust them, so it is never proposed.
	Shared bool
}

const (
	// forges give each owner the first segment of the path, and so do ownedRegistries.
	forges = `github.com gitlab.com bitbucket.org codeberg.org gitee.com git.sr.ht dev.azure.com huggingface.co
		raw.githubusercontent.com`
	ownedRegistries = `ghcr.io docker.io quay.io registry.gitlab.com npm.pkg.github.com maven.pkg.github.com
		nuget.pkg.github.com pkgs.dev.azure.com`
	// notOwners are first segments that name a part of such a host's own site.
	notOwners = `api v1 v2 v3 v4 repos orgs users groups projects login settings search library datasets spaces models
		apps marketplace gist snippets`
	// sharedDomains are open to anyone, with all their subdomains.
	sharedDomains = `github.com githubusercontent.com gitlab.com bitbucket.org codeberg.org gitee.com sr.ht
		sourceforge.net huggingface.co azure.com amazonaws.com amazon.com googleapis.com google.com microsoft.com
		cloudflare.com docker.io docker.com ghcr.io quay.io gcr.io pkg.dev ecr.aws npmjs.org npmjs.com yarnpkg.com
		npmmirror.com pypi.org python.org pythonhosted.org pytorch.org anaconda.org anaconda.com crates.io golang.org
		go.dev goproxy.io goproxy.cn rubygems.org maven.org apache.org nuget.org packagist.org jsr.io jitpack.io fury.io
		cloudsmith.io packagecloud.io aliyun.com tsinghua.edu.cn unpkg.com jsdelivr.net stackoverflow.com wikipedia.org
		mozilla.org dropbox.com dropboxapi.com box.com slack.com discord.com discordapp.com telegram.org zapier.com
		notion.com notion.so linear.app atlassian.com sentry.io stripe.com twilio.com sendgrid.com openai.com
		anthropic.com claude.ai claude.com x.com twitter.com reddit.com youtube.com heroku.com vercel.com netlify.com
		fly.io digitalocean.com circleci.com codecov.io`
	// dropSites are shared domains that exist to take data from anyone and hand it on.
	dropSites = `pastebin.com paste.rs paste.ee dpaste.com dpaste.org hastebin.com termbin.com ix.io sprunge.us 0x0.st
		transfer.sh file.io temp.sh gofile.io catbox.moe bashupload.com wetransfer.com mega.nz imgur.com webhook.site
		requestbin.com pipedream.net httpbin.org postman-echo.com ngrok.io ngrok.app ngrok-free.app ngrok-free.dev
		trycloudflare.com loca.lt serveo.net ntfy.sh`
	// tenantDomains give each customer a subdomain, so only the domain itself is shared.
	tenantDomains = `github.io gitlab.io herokuapp.com vercel.app netlify.app fly.dev pages.dev workers.dev
		atlassian.net jfrog.io azurecr.io blob.core.windows.net cloudfront.net digitaloceanspaces.com supabase.co`
)

var (
	hostAndOwner = lazyRegexp(
		`^((?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z0-9-]+)\.?(?::\d+)?(?:[:/]@?([\w.~-]+)|$|[^\w$*{.:-])`)
	bucketName = lazyRegexp(`^[a-z0-9]+://[a-z0-9][a-z0-9._-]*$`)
	bucketHost = lazyRegexp(`^(.+)\.(?:(s3)(?:[.-][a-z0-9-]+)*\.amazonaws|storage\.googleapis)\.com$`)
	// accountHost matches the hosts of shared domains that belong to one account.
	accountHost = lazyRegexp(`^(?:\d{12}\.dkr\.ecr|[\w-]+-\d{12}\.d\.codeartifact)\.[\w-]+\.amazonaws\.com$`)
)

// parseAddress returns the host of a URL or of git's user@host:path, and the first segment of its path. It drops the
// user and password, and gives up where it cannot tell them from the host.
func parseAddress(address string) (host, owner string) {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	// "/@" starts an npm scope.
	if at := strings.LastIndexByte(strings.ReplaceAll(address, "/@", "//"), '@'); at >= 0 {
		if strings.ContainsAny(address[:at], "/?#") {
			return "", ""
		}
		address = address[at+1:]
	}
	match := hostAndOwner().FindStringSubmatch(strings.ToLower(address))
	if match == nil || secret.Mask(match[1]) != match[1] {
		return "", ""
	}
	host = match[1]
	if ip, err := netip.ParseAddr(host); err == nil && !ip.IsGlobalUnicast() || isBelow(host, "localhost") {
		return "", ""
	}
	if written := address[:min(len(match[0]), len(address))]; secret.Mask(written) != written ||
		wordlist.Has(notOwners, match[2]) || strings.HasSuffix(match[2], ".git") || strings.Trim(match[2], ".") == "" {
		return host, ""
	}
	return host, match[2]
}

func isBelow(host, domain string) bool { return strings.HasSuffix(host, "."+domain) }

func isWithin(host, domains string) bool {
	return slices.ContainsFunc(strings.Fields(domains), func(d string) bool { return host == d || isBelow(host, d) })
}

func isShared(host string) bool {
	return wordlist.Has(tenantDomains, host) || isWithin(host, dropSites) ||
		isWithin(host, sharedDomains) && !accountHost().MatchString(host)
}

// destinationAt returns the destination of an address, with the type usual unless its host implies another.
func destinationAt(address string, usual DestinationType) (Destination, bool) {
	host, owner := parseAddress(address)
	if match := bucketHost().FindStringSubmatch(host); match != nil && match[2] != "" {
		return Destination{Type: Buckets, Name: "s3://" + match[1]}, true
	} else if match != nil {
		return Destination{Type: Buckets, Name: "gs://" + match[1]}, true
	}
	switch {
	case host == "":
		return Destination{}, false
	case owner != "" && wordlist.Has(ownedRegistries, host):
		return Destination{Type: Registries, Name: host + "/" + owner}, true
	case owner != "" && (wordlist.Has(forges, host) || usual == Repositories && !isShared(host)):
		return Destination{Type: Repositories, Name: host + "/" + owner}, true
	}
	return Destination{Type: usual, Name: host, Shared: isShared(host)}, true
}

// DestinationsOf returns the buckets and hosts that a call names.
func DestinationsOf(report inspect.Report) []Destination {
	var found []Destination
	add := func(d Destination, ok bool) {
		if ok && !slices.Contains(found, d) {
			found = append(found, d)
		}
	}
	for _, part := range report.Parts {
		usual := Domains
		if strings.HasPrefix(part.Program, "git ") {
			usual = Repositories
		} else if strings.HasSuffix(part.Program, " install") {
			usual = Registries
		}
		for _, bucket := range part.Buckets {
			add(bucketAt(bucket))
		}
		for _, host := range part.Hosts {
			add(destinationAt(addressIn(part.Text, host), usual))
		}
		if len(part.Buckets)+len(part.Hosts) > 0 || part.IsEveryday() {
			continue
		}
		// A program whose operands are not understood, such as a script, most likely reaches the addresses among them.
		for _, match := range addressOperand().FindAllStringSubmatch(quotedPhrase().ReplaceAllString(part.Text, ""), -1) {
			switch bucket, url, s3Name := match[1], match[2], match[3]; {
			case bucket != "":
				add(bucketAt(bucket))
			case url != "":
				add(destinationAt(url, usual))
			case strings.HasPrefix(part.Program, "aws "):
				add(bucketAt("s3://" + s3Name))
			}
		}
	}
	return found
}

var (
	quotedPhrase   = lazyRegexp(`\s"[^"\s]*\s[^"]*"|\s'[^'\s]*\s[^']*'`)
	addressOperand = lazyRegexp(`[\s=]["']?(?:((?:s3|gs)://[^\s/"']+)|(https?://[^\s"']+)|--bucket[ =]([^\s"']+))`)
)

func bucketAt(name string) (Destination, bool) {
	return Destination{Type: Buckets, Name: name}, bucketName().MatchString(name) && secret.Mask(name) == name
}

// addressIn returns the word of a command that is an address at the host, or else the host.
func addressIn(command, host string) string {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\n\"'=", r) }
	for _, word := range strings.FieldsFunc(command, isSeparator) {
		if found, _ := parseAddress(word); found != "" && strings.EqualFold(found, host) {
			return word
		}
	}
	return host
}

var addressLike = lazyRegexp(`[\w*][\w*.:/~-]*[\w*]`)

// NamedIn reports whether a slot's value names the destination, by itself or by a wildcard such as *.acme.dev.
func (d Destination) NamedIn(value string) bool {
	for _, word := range addressLike().FindAllString(strings.ToLower(value), -1) {
		word = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(word, "https://"), "http://"), "/*")
		start, end, hasWildcard := strings.Cut(word, "*")
		if word == d.Name || strings.HasPrefix(d.Name, word+"/") ||
			hasWildcard && strings.HasPrefix(d.Name, start) && strings.HasSuffix(d.Name, end) {
			return true
		}
	}
	return false
}

// Toggled returns a slot's value with the destination added to its list, or taken out if the list has it.
func (d Destination) Toggled(value string) string {
	items := strings.Split(value, ",")
	kept := slices.DeleteFunc(slices.Clone(items), func(item string) bool {
		return strings.EqualFold(strings.TrimSpace(item), d.Name)
	})
	switch value = strings.TrimRight(value, " \t\n,."); {
	case len(kept) < len(items):
		return strings.TrimSpace(strings.Join(kept, ","))
	case d.NamedIn(value):
		return strings.Join(items, ",")
	case value == "":
		return d.Name
	}
	return value + ", " + d.Name
}

// SharedHostIn returns a shared host that a slot's value names as a whole, or "".
func SharedHostIn(value string) string {
	for _, word := range addressLike().FindAllString(strings.ToLower(value), -1) {
		host, owner := parseAddress(strings.TrimSuffix(strings.TrimPrefix(word, "*."), "/*"))
		if d, _ := destinationAt(host, Domains); d.Shared && owner == "" {
			return host
		}
	}
	return ""
}
