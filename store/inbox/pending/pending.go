// Package pending tells, with one system call, whether an approval of a denied call (a grant) may be waiting to be
// used.
//
// The hook that runs before every tool call asks it while the program's other packages are not yet initialised, and
// leaves at once if none does. That works only while this package imports nothing but os: even path/filepath would put
// it behind most of the libraries.
package pending

import "os"

// Flag returns the file that exists while a grant may stand. It lies in the state folder.
func Flag(configDir string) string {
	const separator = string(os.PathSeparator)
	return configDir + separator + "permtui" + separator + "grant-pending"
}

// Flagged reports whether a grant may stand in the configuration folder.
func Flagged(configDir string) bool {
	_, err := os.Lstat(Flag(configDir))
	return err == nil
}

// Any is Flagged for the configuration folder that state.ConfigDir finds.
func Any() bool {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return Flagged(dir)
	}
	home, err := os.UserHomeDir()
	return err == nil && Flagged(home+string(os.PathSeparator)+".claude")
}
