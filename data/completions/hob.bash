# shellcheck shell=bash
# Hob works out the words itself, from its table of commands.
_hob() {
    local word words=() kind
    # Bash makes a word of the = in --option=value.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${words[@]}" "$2" 2>/dev/null)
    COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
    case ${COMPREPLY[0]-} in
    :files) kind=default ;;
    :folders) kind=dirnames ;;
    *) return ;;
    esac
    COMPREPLY=()
    compopt -o "$kind"
}
complete -F _hob hob
