
# A rule holds parentheses and spaces. The function above neither completes inside
# an open quote, nor quotes the start that several rules share. This one does both.
__permtui_complete_rules()
{
    local candidate i special=
    case ${COMP_WORDS[COMP_CWORD]} in
        \'*) special="'" ;;
        \"*) special='"$`\\!' ;;
    esac
    if [[ -n $special ]]; then
        COMPREPLY=()
        while IFS= read -r candidate; do
            if [[ $candidate == "$2"* && $candidate != :* && $candidate != *[$special]* ]]; then
                COMPREPLY+=("$candidate")
            fi
        done < <("$1" __completeNoDesc "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null)
        return
    fi
    __start_permtui "$@"
    # Type 9 is the first tab, which inserts the shared start. The second only lists.
    if (( ${#COMPREPLY[@]} > 1 && COMP_TYPE == 9 )) && [[ ${COMPREPLY[0]} == *[[:alnum:]]\(* ]]; then
        for i in "${!COMPREPLY[@]}"; do
            COMPREPLY[i]=$(printf %q "${COMPREPLY[i]}")
        done
    fi
}
complete -o default -F __permtui_complete_rules permtui
