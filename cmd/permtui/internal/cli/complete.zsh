
# The function above completes nothing inside an open quote, where a rule is
# usually typed. This one hands it that word with backslashes instead.
_permtui_rules()
{
    [[ -z $compstate[quote] ]] || words[CURRENT]=${(q)PREFIX}
    _permtui
}
compdef _permtui_rules permtui
# The tab that loads this file from fpath has reached only the function above.
if [[ $funcstack[1] == _permtui && -n $compstate[quote] ]]; then
    _permtui_rules
fi
