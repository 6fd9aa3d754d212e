# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`.
# It asks the program, so it knows whatever that version does.

_skit_words() {
    local skit=$1 current=$2 before=$3
    if [[ $COMP_CWORD == 1 ]]; then
        "$skit" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
    elif [[ $current == -* ]]; then
        "$skit" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]\+\).*/\2/p'
    elif [[ $COMP_CWORD == 2 && ($before == schema || $before == list) ]]; then
        "$skit" "$before" '?' 2>&1 | sed -n 's/.*the choices are: //p' | tr -d ,
    elif [[ $COMP_CWORD == 2 && $before == clip ]]; then
        "$skit" --help | sed -n 's/^  clip \([a-z|]\+\).*/\1/p' | tr '|' ' '
    fi
}

_skit() {
    local words
    words=$(_skit_words "$1" "$2" "$3")
    # shellcheck disable=SC2207 # None of the words has a space, and zsh has no mapfile.
    COMPREPLY=($(compgen -W "$words" -- "$2"))
}

complete -o default -F _skit skit
