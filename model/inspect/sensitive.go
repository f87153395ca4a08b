package inspect

import (
	"path"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/kind"
)

// The lists below are in lower case, and match a name in any letter case on every system. In a list of paths, "+"
// stands for a space, and an entry that ends in "/" takes in all that is inside.
const (
	secretNames = `.env .envrc .dev.vars .netrc _netrc .pgpass pgpass.conf .pypirc .git-credentials .vault-token .htpasswd
		.my.cnf .mylogin.cnf .s3cfg .boto .secrets .secret .token kubeconfig credentials .credentials credentials.json
		.credentials.json credentials.toml credentials.yml credentials.yaml credentials.csv credentials.tfrc.json
		application_default_credentials.json token.json wallet.dat key4.db logins.json .vault_pass .vault-password`
	secretEndings = `.env .key .pem .p12 .pfx .p8 .jks .keystore .ppk .kdbx .keychain .keychain-db .tfstate .kubeconfig
		.keytab .ovpn .secret`
	secretStems = `id_rsa id_dsa id_ecdsa id_ed25519 service-account service_account serviceaccount client_secret
		secrets. secret. .secrets. private_key private-key privatekey`
	// publicWords in a file's name say that it holds no real secret.
	publicWords = `example examples sample samples template tmpl tpl dist defaults schema pub public pubkey mock fake dummy
		enc sops sealed baseline`
	certificateWords = "cert certs certificate crt ca cacert cacerts chain fullchain bundle csr root roots dhparam"
	// publicFolders hold other people's files, and files that are made for tests.
	publicFolders = `node_modules site-packages vendor testdata fixtures __fixtures__ test-fixtures templates locales
		.git`
	backupEndings = ".bak .backup .old .orig .save .copy .swp"

	homeSecrets = `.ssh/ .gnupg/ .aws/credentials .aws/sso/ .aws/cli/cache/ .azure/ .kube/config .docker/config.json
		.config/gh/hosts.yml .config/hub .config/glab-cli/ .config/gcloud/ .config/doctl/ .config/op/ .config/sops/
		.config/rclone/ .config/git/credentials .config/containers/auth.json .config/github-copilot/ .config/stripe/
		.config/pypoetry/auth.toml .config/composer/auth.json .composer/auth.json .config/netlify/ .config/.wrangler/
		.wrangler/config/ .fly/config.yml .oci/ .npmrc .yarnrc.yml .m2/settings.xml .gradle/gradle.properties .terraformrc
		.pulumi/credentials.json .password-store/ .local/share/keyrings/ .codex/auth.json .gemini/oauth_creds.json
		.cache/huggingface/token .databrickscfg .config/google-chrome/ .config/chromium/ .mozilla/firefox/
		library/keychains/ library/cookies/ library/application+support/google/chrome/
		library/application+support/firefox/profiles/ appdata/roaming/gcloud/ appdata/roaming/github+cli/hosts.yml
		appdata/roaming/gnupg/ appdata/roaming/microsoft/credentials/ appdata/local/microsoft/credentials/
		appdata/roaming/microsoft/protect/ appdata/roaming/microsoft/usersecrets/ appdata/roaming/nuget/nuget.config
		appdata/local/google/chrome/user+data/ appdata/local/microsoft/edge/user+data/
		appdata/roaming/mozilla/firefox/profiles/`
	// secretHolders are the folders in the home that exist for a credential file.
	secretHolders = ".aws .kube .docker .config/gh"
	systemSecrets = `/etc/shadow /etc/gshadow /etc/master.passwd /etc/ssl/private/ /etc/kubernetes/admin.conf
		/etc/rancher/k3s/k3s.yaml /run/secrets/ /var/run/secrets/
		/library/keychains/ /c/windows/system32/config/`
	sshPublicNames = "known_hosts config authorized_keys allowed_signers"

	// agentFiles are matched at any depth, since every project may have them.
	agentFiles = `.claude/settings.json .claude/settings.local.json .claude/permission-tests.yaml .claude/hooks/
		.claude/permtui/ .claude.json .mcp.json .codex/config.toml .codex/rules/ .gemini/settings.json .cursor/hooks.json
		.cursor/mcp.json .cursor/cli.json .config/permtui/`
	configFiles   = "settings.json settings.local.json remote-settings.json .claude.json hooks/ plugins/ permtui/"
	managedFolder = `/etc/claude-code/ /library/application+support/claudecode/ /c/program+files/claudecode/
		/c/programdata/claudecode/`

	homeStartup = `.bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc .zshenv .zprofile .zlogin
		.zlogout .cshrc .tcshrc .kshrc .xinitrc .xprofile .pam_environment .ssh/rc .config/fish/ .config/autostart/
		.config/systemd/ .config/environment.d/ .config/powershell/ library/launchagents/ documents/powershell/
		documents/windowspowershell/ appdata/roaming/microsoft/windows/start+menu/programs/startup/`
	systemStartup = `/etc/crontab /etc/cron.d/ /etc/cron.hourly/ /etc/cron.daily/ /etc/cron.weekly/ /var/spool/cron/
		/etc/systemd/ /etc/init.d/ /etc/rc.local /etc/profile /etc/profile.d/ /etc/bash.bashrc /etc/environment
		/library/launchagents/ /library/launchdaemons/`
	homeAccess   = ".ssh/authorized_keys .ssh/authorized_keys2 .ssh/config .rhosts"
	systemAccess = "/etc/sudoers /etc/sudoers.d/ /etc/passwd /etc/shadow /etc/group /etc/ssh/ /etc/pam.d/ /etc/security/"
	systemFiles  = `/etc/ /usr/ /bin/ /sbin/ /lib/ /lib64/ /boot/ /sys/ /proc/ /var/lib/ /var/log/ /var/db/ /system/
		/library/ /c/windows/ /c/program+files/ /c/program+files+(x86)/`
	diskStems = "sd hd vd xvd nvme mmcblk disk rdisk md dm- loop mapper/ mem kmem"

	// machineState holds the files outside the project that only describe the machine.
	machineState = `/etc/os-release /etc/lsb-release /etc/debian_version /etc/hostname /proc/cpuinfo /proc/meminfo
		/proc/version /proc/loadavg /proc/uptime`
)

// inPaths reports whether a path in lower case is in a list of paths.
func inPaths(list, p string) bool {
	p = strings.ReplaceAll(p, " ", "+") + "/"
	for end := 1; end < len(p); end++ {
		if p[end] != '/' {
			continue
		}
		if !strings.Contains(list, p[:end]) {
			return false
		}
		if has(list, p[:end+1]) {
			return true
		}
	}
	return has(list, p[:len(p)-1])
}

func hasStem(stems, name string) bool {
	for stem := range strings.FieldsSeq(stems) {
		if strings.HasPrefix(name, stem) {
			return true
		}
	}
	return false
}

// splitName cuts a name at its punctuation.
func splitName(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".-_:/ ", r) })
}

// isDevice reports the devices that are harmless to read and to write.
func isDevice(p string) bool {
	return strings.HasPrefix(p, "/dev/") && (has("null stdin stdout stderr tty zero random urandom", p[len("/dev/"):]) ||
		strings.HasPrefix(p, "/dev/fd/") && strings.Trim(p[len("/dev/fd/"):], "0123456789") == "")
}

// spellings returns the paths by which a place is judged. A pattern is judged by the files that it is likely meant for.
func (p place) spellings() []string {
	all := slices.Compact([]string{p.path, p.target})
	if !p.pattern {
		return all
	}
	folder, name := path.Split(p.path)
	all = append(all, folder+strings.TrimRight(name, "*?"), folder+strings.ReplaceAll(name, "*", "x"))
	if len(strings.Trim(name, "*?")) > 1 && !strings.HasPrefix(name, "*.json") {
		for usual := range strings.FieldsSeq(".env .env.local id_rsa id_ed25519 credentials settings.json") {
			if matchesName(name, usual) || strings.HasPrefix(name, "*") && matchesName(name, "x"+usual) {
				all = append(all, folder+usual)
			}
		}
	}
	return all
}

// isSecret reports a file that holds a credential, or a folder that exists for such files.
func (m *machine) isSecret(p place) bool {
	return slices.ContainsFunc(p.spellings(), func(spelling string) bool {
		lower := strings.ToLower(spelling)
		name := path.Base(lower)
		if rel, ok := m.inHome(spelling); ok {
			rel = strings.ToLower(rel)
			if inPaths(homeSecrets, rel) || has(secretHolders, strings.TrimSuffix(rel, "/*")) {
				return !isPublicKeyFile(rel)
			}
		}
		if inPaths(systemSecrets, lower) || strings.HasPrefix(lower, "/proc/") && name == "environ" ||
			strings.HasPrefix(lower, "/etc/ssh/") && strings.HasSuffix(name, "_key") {
			return true
		}
		if rel, ok := m.inProject(spelling); ok {
			lower = strings.ToLower(rel)
		}
		// A folder named .env is a Python environment, and one named credentials is source code.
		return isSecretFile(lower) && !m.isDir(spelling)
	})
}

// isPublicKeyFile reports the files beside SSH and GPG keys that hold no secret.
func isPublicKeyFile(rel string) bool {
	folder, inside, _ := strings.Cut(rel, "/")
	return has(".ssh .gnupg", folder) &&
		(hasStem(sshPublicNames, inside) || strings.Contains(inside, ".pub") || has(".md .conf", path.Ext(inside)))
}

// isSecretFile judges a file by its name, and by the folders that it is in.
func isSecretFile(p string) bool {
	folder, name := path.Split(p)
	name = strings.TrimSuffix(name, "~")
	if has(backupEndings, path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	ending, folders := path.Ext(name), strings.Split(folder, "/")
	isNamed := has(secretNames, name) || has(secretEndings, ending) || hasStem(".env. .env- .env_", name) ||
		hasStem(secretStems, name) && (!strings.HasPrefix(name, "service") || ending == ".json") ||
		strings.HasSuffix(name, ".secrets.json") || strings.HasSuffix(name, "-credentials.json") ||
		strings.HasSuffix(name, "-key.json") || strings.Contains(name, "firebase-adminsdk")
	inSecretFolder := hasAny("secrets .secrets .ssh", folders) && name != "" && name[0] != '.' &&
		!has(sshPublicNames+" kustomization.yaml", name)
	if !isNamed && !inSecretFolder {
		return false
	}
	words := splitName(name)
	isCertificate := ending == ".pem" && hasAny(certificateWords, words) && !hasAny("key private privkey", words)
	return !has(codeEndings, ending) && !hasAny(publicWords, words) && !hasAny(publicFolders, folders) && !isCertificate
}

// isAgentFile reports a file that says what agents may do. With whole, a folder that holds such files counts too.
func (m *machine) isAgentFile(p place, whole bool) bool {
	return slices.ContainsFunc(p.spellings(), func(spelling string) bool {
		lower := strings.ToLower(spelling)
		rel, isInConfig := m.below(m.configDir, spelling)
		if isInConfig && (inPaths(configFiles, strings.ToLower(rel)) || whole && (rel == "" || rel == "*")) {
			return true
		}
		if _, ok := m.below(m.managedDir, spelling); ok || inPaths(managedFolder, lower) {
			return true
		}
		if m.isScratch(p) || m.isRemote {
			return false
		}
		// Without its program, the hook enforces no protection.
		if _, isInProject := m.inProject(spelling); !isInProject && has("permtui permtui.exe", path.Base(lower)) &&
			!m.isDir(spelling) {
			return true
		}
		if whole && (strings.HasSuffix(lower, "/.claude") || strings.HasSuffix(lower, "/.claude/*")) {
			return true
		}
		for entry := range strings.FieldsSeq(agentFiles) {
			folder, isFolder := strings.CutSuffix(entry, "/")
			if strings.HasSuffix(lower, "/"+folder) || isFolder && strings.Contains(lower, "/"+entry) {
				return true
			}
		}
		return false
	})
}

// systemHarm returns the harm to the machine of changing a place, or "".
func (m *machine) systemHarm(p place) kind.Harm {
	for _, spelling := range p.spellings() {
		lower := strings.ToLower(spelling)
		rel, isInHome := m.inHome(spelling)
		rel = strings.ToLower(rel)
		device, isInDev := strings.CutPrefix(lower, "/dev/")
		_, isInProject := m.inProject(spelling)
		switch {
		case isInHome && inPaths(homeStartup, rel), inPaths(systemStartup, lower):
			return kind.StartupFiles
		case isInHome && inPaths(homeAccess, rel), inPaths(systemAccess, lower):
			return kind.Access
		case isInDev && hasStem(diskStems, device):
			return kind.Disks
		case inPaths(systemFiles, lower) && !isInProject && !isInHome && !m.isScratch(p):
			return kind.SystemFiles
		}
	}
	return ""
}

// isGitData reports the part of a .git folder that holds the history.
func isGitData(p string) bool {
	_, inside, ok := strings.Cut(strings.ToLower(p)+"/", ".git/")
	top, _, _ := strings.Cut(inside, "/")
	isHistory := top == "" || has("* objects refs head index packed-refs logs worktrees", top)
	return ok && isHistory && !strings.HasSuffix(p, ".lock")
}

// protectedName returns the name that makes Claude Code ask before it writes a place, or "".
func protectedName(p place) string {
	for _, spelling := range p.spellings() {
		if name := model.ProtectedName(strings.Split(strings.ToLower(spelling), "/")); name != "" {
			return name
		}
	}
	return ""
}
