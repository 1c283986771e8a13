# shellcheck shell=bash
# Bash completion for nqueens-mpi. The options, methods and kernels come from its own --help.
_nqueens_mpi() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} offer
    local commands='list check estimate status verify report describe'
    if [[ $word == = ]]; then # bash makes three words of --option=value
        before+='=' word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}=
    fi
    case $before in
        --method | --method= | --kernel | --kernel=) # its line of the help is: OPTION VALUE  a, b (remark) or c
            offer=(-W "$("$1" --help | sed -nE "/^  ${before%=} /{s/^ *[^ ]+ [^ ]+//; s/\([^)]*\)|,| or / /g; p}")") ;;
        --format | --format=) offer=(-W 'columns board json svg') ;;
        --schedule | --schedule=) offer=(-W 'dynamic static') ;;
        --sample | --sample=) offer=(-W all) ;;
        --solutions=) offer=(-W 'text bytes zstd') ;;
        --board | --board= | check) offer=(-f) ;;
        -o | --out | --out= | --against | --against= | list | status | verify | report) offer=(-d) ;;
        help) offer=(-W "count $commands") ;;
        *) ((COMP_CWORD == 1)) && offer=(-W "$commands help") || offer=(-W '') ;;
    esac
    [[ $word != -* ]] || offer=(-W "$("$1" --help -- "${COMP_WORDS[1]}" | grep -oE -- '--[a-z-]+' | sort -u)")
    mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$word")
}
complete -o filenames -F _nqueens_mpi nqueens-mpi
