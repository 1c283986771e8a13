# shellcheck shell=bash
# Bash completion for nqueens-mpi. The commands, the options and their values come from its own help.
_nqueens_mpi() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} offer values
    if [[ $word == = ]]; then # bash makes three words of --option=value
        before+='=' word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}=
    fi
    ((COMP_CWORD > 1)) || before=help # the first word is a command, as is the one after help
    values=$("$1" help values | awk -v before="$before" '$1 == before || $1 "=" == before { $1 = ""; print }')
    case $values in
        ' FILE') offer=(-f) ;;
        ' DIR') offer=(-d) ;;
        *) ((COMP_CWORD == 1)) && offer=(-W "$values help") || offer=(-W "$values") ;;
    esac
    [[ $word != -* ]] || offer=(-W "$("$1" --help -- "${COMP_WORDS[1]}" | grep -oE -- '--[a-z-]+' | sort -u)")
    mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$word")
}
complete -o filenames -F _nqueens_mpi nqueens-mpi
