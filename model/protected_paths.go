package model

// ProtectedName returns the folder or file name that makes Claude Code ask before it writes a path, or "". It takes the
// path's names in lower case. See https://code.claude.com/docs/en/permission-modes#protected-paths.
func ProtectedName(names []string) string {
	for i, name := range names {
		next := ""
		if i+1 < len(names) {
			next = names[i+1]
		}
		switch name {
		case ".git", ".vscode", ".idea", ".husky", ".cargo", ".devcontainer", ".yarn", ".mvn":
			return name
		case ".claude":
			if next != "worktrees" {
				return name
			}
		case ".config":
			if next == "git" {
				return ".config/git"
			}
		case ".gitconfig", ".gitmodules", ".bashrc", ".bash_profile", ".bash_login", ".bash_aliases", ".bash_logout",
			".zshrc", ".zprofile", ".zshenv", ".zlogin", ".zlogout", ".profile", ".envrc", ".npmrc", ".yarnrc",
			".yarnrc.yml", ".pnp.cjs", ".pnp.loader.mjs", ".pnpmfile.cjs", "bunfig.toml", ".bunfig.toml", ".bazelrc",
			".bazelversion", ".bazeliskrc", ".pre-commit-config.yaml", "lefthook.yml", "lefthook.yaml", ".lefthook.yml",
			".lefthook.yaml", "gradle-wrapper.properties", "maven-wrapper.properties", ".devcontainer.json",
			".ripgreprc", "pyrightconfig.json", ".mcp.json", ".claude.json":
			if next == "" {
				return name
			}
		}
	}
	return ""
}
