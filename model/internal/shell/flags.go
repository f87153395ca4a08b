package shell

// The read-only commands. The lists hold what Claude Code was seen to accept, and its own may be longer.
const (
	// anyFlags are read-only whatever their arguments.
	anyFlags names = `ls cat head tail wc stat diff cmp comm cut tr rev paste column od hexdump strings nl tac fold du df
		basename dirname readlink realpath type id uname free nproc uptime groups locale cal seq expr echo sleep true
		false numfmt tsort pr fmt expand unexpand`

	// takesGlobs are the commands with a table of flags that may still be given an unquoted wildcard.
	takesGlobs names = `grep egrep fgrep md5sum sha1sum sha256sum`

	// xargsTargets stay read-only when xargs adds arguments to them.
	xargsTargets names = `echo printf wc head tail grep egrep fgrep`

	// gitFormats are the names that git's --format and --pretty may be given.
	gitFormats names = `oneline short medium full fuller reference email raw`
)

// exactlyReadOnly reports a command that is read-only with just these arguments.
func exactlyReadOnly(command string) bool {
	switch command {
	case "pwd", "whoami", "arch", "ifconfig", "ip addr", "node -v", "node --version", "python --version",
		"python3 --version", "claude -h", "claude --help":
		return true
	}
	return false
}

// flagsOf returns the harmless flags of a command that is read-only with those alone, or "". A flag is followed by
// "=" if it takes text, "#" if it takes a number, and "%" if it takes a git format.
func flagsOf(command string) names {
	switch command {
	case "base64":
		return `-D -b# -d -i= -w# --break# --decode --help --ignore-garbage --version --wrap#`
	case "date":
		return `-d= -I -R -r= -u --date= --debug --help --iso-8601= --reference= --rfc-3339= --rfc-email --universal
			--utc --version`
	case "docker inspect":
		return `-f= -s --format= --size --type=`
	case "docker logs":
		return `-f -n= -t --details --follow --since= --tail= --timestamps --until=`
	case "fd", "fdfind":
		return `-0 -1 -a -c= -d# -e= -E= -F -g -H -I -i -j# -L -p -q -s -S= -t= --absolute-path --changed-within=
			--color= --exclude= --extension= --follow --full-path --glob --hidden --ignore-case --max-depth#
			--max-results# --no-ignore --size= --type=`
	case "file":
		return `-0 -b -c -F= -h -i -k -L -p -r -s --brief --help --mime --mime-encoding --mime-type --version`
	case "grep", "egrep", "fgrep":
		return `-a -A# -b -B# -c -C# -d= -D= -E -e= -F -f= -G -H -h -i -I -L -l -m# -n -o -P -q -r -R -s -T -U -v -V
			-w -x -z -Z --after-context# --basic-regexp --before-context# --binary --binary-files= --byte-offset
			--color= --colour= --context# --count --dereference-recursive --devices= --directories=
			--exclude-dir= --exclude-from= --exclude= --extended-regexp --file= --files-with-matches
			--files-without-match --fixed-strings --group-separator= --help --ignore-case --include=
			--initial-tab --invert-match --label= --line-buffered --line-number --line-regexp --max-count#
			--no-filename --no-group-separator --no-ignore-case --no-messages --null --null-data --only-matching
			--perl-regexp --quiet --recursive --regexp= --silent --text --version --with-filename --word-regexp`
	case "help":
		return `-d -s`
	case "hostname":
		return `-a -A -d -f -i -I -s --fqdn`
	case "jq":
		return `-a -c -C -e -j -M -n -r -R -s -S --arg --argjson --args --ascii-output --color-output
			--compact-output --exit-status --indent --join-output --monochrome-output --null-input --raw-input
			--raw-output --slurp --sort-keys --stream --tab`
	case "lsof":
		return `-a -c= -d= -F -i -l -n -P -p= -s -t -U -u=`
	case "man":
		return `-a -f -k -w`
	case "md5sum", "sha1sum", "sha256sum":
		return `-b -c -t -w -z --binary --check --help --ignore-missing --quiet --status --strict --tag --text
			--version --warn --zero`
	case "netstat":
		return `-a -i -l -n -r -s`
	case "pgrep":
		return `-a -c -d= -f -g= -i -l -n -o -P= -t= -u= -v -x --full`
	case "ps":
		return `-A -a -C= -d -e -F -f -G= -g= -H -j -l -L -p= -T -u= -U= -w --forest --no-headers --pid= --sort=`
	case "rg":
		return `-a -A# -B# -c -C# -d# -e= -F -f= -g= -H -h -i -l -L -m# -n -o -q -S -t= -T= -u -v -w
			--after-context# --before-context# --color= --column --context# --count --debug --files-with-matches
			--files-without-match --fixed-strings --follow --glob= --heading --help --hidden --ignore-case
			--invert-match --json --line-number --max-count# --max-depth# --no-heading --no-ignore
			--only-matching --quiet --regexp= --smart-case --stats --text --type-list --type-not= --type=
			--version --word-regexp`
	case "sort":
		return `-b -c -C -d -f -g -h -i -k= -M -m -n -R -r -s -S= -t= -u -V -z --batch-size# --buffer-size= --check
			--dictionary-order --field-separator= --general-numeric-sort --help --human-numeric-sort
			--ignore-case --ignore-leading-blanks --ignore-nonprinting --key= --merge --month-sort
			--numeric-sort --parallel# --random-sort --reverse --sort= --stable --unique --version
			--version-sort --zero-terminated`
	case "ss":
		return `-4 -6 -a -e -H -i -l -n -o -p -s -t -u -x`
	case "tput":
		return `-T=`
	case "tree":
		return `-a -A -c -C -d -D -f -F -g -h -H= -i -I= -J -l -L# -N -n -p -P= -q -Q -r -s -t -u -U -v -x -X
			--charset= --dirsfirst --du --filelimit# --gitignore --help --matchdirs --noreport --prune --sort=
			--version`
	case "which":
		return `-a -s`
	case "xargs":
		return `-0 -L# -n# -P# -r -s# -t -x`
	case "git blame":
		return `-C -e -f -l -L= -M -n -p -s -t -w --abbrev# --ignore-rev= --ignore-revs-file= --incremental
			--line-porcelain --porcelain --root --score-debug --show-email --show-name --show-number
			--show-stats`
	case "git branch":
		return `-a -i -l -r -v --abbrev# --all --color --column --contains= --ignore-case --list --merged
			--no-contains= --no-merged --points-at= --remotes --show-current --sort= --verbose`
	case "git cat-file":
		return `-e -p -s -t --batch-check`
	case "git config --get":
		return `-z --bool --default= --global --int --local --show-origin --show-scope --system --type= --worktree`
	case "git describe":
		return `--abbrev# --always --broken --candidates# --contains --dirty --exact-match --exclude= --long
			--match= --tags`
	case "git diff":
		return `-C -G= -M -p -R -s -S= -u --abbrev# --binary --cached --check --color --color-words
			--diff-algorithm= --diff-filter= --dirstat --exit-code --find-renames --full-index
			--function-context --histogram --ignore-all-space --ignore-blank-lines --ignore-space-change
			--minimal --name-only --name-status --no-color --no-ext-diff --no-index --no-renames --numstat
			--patience --quiet --relative= --shortstat --staged --stat --summary --word-diff`
	case "git for-each-ref":
		return `--contains= --count# --format% --merged= --no-contains= --no-merged= --points-at= --sort=`
	case "git grep":
		return `-A# -B# -c -C# -E -e= -F -G -h -H -i -l -L -n -o -P -q -v -w --after-context# --and --basic-regexp
			--before-context# --break --cached --color --context# --count --extended-regexp --files-with-matches
			--files-without-match --fixed-strings --full-name --heading --ignore-case --invert-match
			--line-number --max-depth# --no-index --not --only-matching --or --perl-regexp --quiet
			--recurse-submodules --threads# --untracked --word-regexp`
	case "git log":
		return `-G= -n# -p -s -S= --abbrev-commit --after= --all --ancestry-path --author= --before= --branches
			--cherry-pick --color --committer= --date-order --date= --decorate --diff-filter= --first-parent
			--follow --format% --full-history --graph --grep= --left-right --max-count# --merges --name-only
			--name-status --no-color --no-decorate --no-ext-diff --no-merges --no-patch --no-walk --numstat
			--oneline --patch --pickaxe-regex --pretty% --relative-date --remotes --reverse --shortstat --since=
			--skip# --source --stat --tags --topo-order --until= --walk-reflogs`
	case "git ls-files":
		return `-c -d -f -i -k -m -o -s -t -u -v -x= -X= -z --abbrev# --cached --debug --deleted --directory --eol
			--error-unmatch --exclude-from= --exclude-per-directory= --exclude-standard --exclude= --full-name
			--ignored --killed --modified --others --recurse-submodules --stage --unmerged`
	case "git ls-remote":
		return `-h -q -t --exit-code --get-url --heads --refs --sort= --symref --tags`
	case "git merge-base":
		return `--all --fork-point --independent --is-ancestor --octopus`
	case "git reflog":
		return `-n# --after= --all --author= --before= --branches --committer= --date= --decorate --graph --grep=
			--max-count# --no-decorate --oneline --remotes --since= --tags --until=`
	case "git remote":
		return `-v --verbose`
	case "git remote show":
		return `-n`
	case "git rev-list":
		return `-n# --abbrev-commit --after= --all --ancestry-path --author= --before= --branches --committer=
			--count --first-parent --full-history --graph --grep= --max-count# --max-parents# --merges
			--no-merges --oneline --remotes --reverse --since= --skip# --source --tags --until= --walk-reflogs`
	case "git rev-parse":
		return `--abbrev-ref --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-git-dir
			--is-inside-work-tree --is-shallow-repository --short= --show-cdup --show-prefix --show-toplevel
			--symbolic --symbolic-full-name --verify`
	case "git shortlog":
		return `-c -e -n -s --after= --all --author= --before= --branches --committer --email --no-merges --numbered
			--remotes --since= --summary --tags --until=`
	case "git show":
		return `-m -p -s --abbrev-commit --color --color-words --date= --decorate --diff-filter= --first-parent
			--format% --graph --name-only --name-status --no-color --no-patch --numstat --oneline --patch
			--pretty% --quiet --raw --shortstat --stat --word-diff`
	case "git stash list":
		return `-n# --all --branches --date= --decorate --graph --no-decorate --oneline`
	case "git stash show":
		return `-p -s --color --name-only --name-status --no-color --no-patch --numstat --patch --shortstat --stat
			--word-diff`
	case "git status":
		return `-b -M= -s -u= -v --ahead-behind --branch --column --find-renames= --ignore-submodules= --ignored
			--long --no-renames --porcelain --short --untracked-files= --verbose`
	case "git tag":
		return `-i -l -n# --column --contains= --ignore-case --list --merged= --no-column --no-contains=
			--no-merged= --points-at= --sort=`
	case "git worktree list":
		return `-v --porcelain --verbose`
	}
	return ""
}
