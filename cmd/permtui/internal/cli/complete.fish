
# The function of this name above takes the quotes off the typed words and then
# evaluates them, so a tab after 'Bash(rm -rf *)' would run that command. This one
# replaces it, and hands the words over as they are.
function __permtui_perform_completion
    set -l words (string replace -r -- '^~/' "$HOME/" (commandline -opc))
    set -l typed (commandline -ot)
    set -l flag (string match -r -- '^-[^=]*=' "$typed")
    set -l lines (PERMTUI_ACTIVE_HELP=0 $words[1] __complete $words[2..-1] "$typed" 2>/dev/null)
    printf '%s\n' "$flag"$lines[1..-2] $lines[-1]
end
