# bash completion for profcc and its other names
# shellcheck shell=bash

_profcc() {
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##*[[:space:]]}
    case $word in
    --prof-probes=*)
        mapfile -t COMPREPLY < <(compgen -W 'calls all none' -- "${word#*=}")
        ;;
    --*)
        mapfile -t COMPREPLY < <(compgen -W \
            '--prof-probes= --prof-exclude= --prof-allocator= --help --version' -- "$word")
        [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
        ;;
    esac
    return 0
}

complete -o default -F _profcc profcc profc++ profgcc profg++ profclang profclang++
