# shellcheck shell=bash
# Bash completion for nqueens-mpi. The options and their values come from its own help.
_nqueens_mpi() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} offer values
    local commands='list check estimate status merge verify report describe'
    if [[ $word == = ]]; then # bash makes three words of --option=value
        before+='=' word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}=
    fi
    values=$("$1" help values | awk -v before="$before" '$1 == before || $1 "=" == before { $1 = ""; print }')
    case $before$values in
        *' FILE' | check) offer=(-f) ;;
        *' DIR' | list | status | merge | verify | report) offer=(-d) ;;
        help) offer=(-W "count $commands") ;;
        *) ((COMP_CWORD == 1)) && offer=(-W "$commands help") || offer=(-W "$values") ;;
    esac
    [[ $word != -* ]] || offer=(-W "$("$1" --help -- "${COMP_WORDS[1]}" | grep -oE -- '--[a-z-]+' | sort -u)")
    mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$word")
}
complete -o filenames -F _nqueens_mpi nqueens-mpi
