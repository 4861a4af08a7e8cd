# bash completion for prof
# shellcheck shell=bash

# The names of the functions in a.out or in a program on the command line.
_prof_functions() {
    local word program=a.out
    for word in "${COMP_WORDS[@]:1}"; do
        [[ -f $word && -x $word ]] && program=$word
    done
    nm --defined-only "$program" 2>/dev/null | awk '$2 ~ /^[TtWw]$/ { print $3 }' | c++filt -p
}

# _prof_offer PREFIX: offers those lines of stdin that start with it. Unlike compgen -W, this
# expands nothing, whatever a program calls its functions.
_prof_offer() {
    local candidate
    while IFS= read -r candidate; do
        [[ $candidate != "$1"* ]] || COMPREPLY+=("$(printf %q "$candidate")")
    done
}

_prof() {
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##*[[:space:]]}
    local value=${word#*=}
    COMPREPLY=()
    case $word in
    --format=*)
        _prof_offer "$value" < <(printf '%s\n' text json csv html svg dot folded pprof callgrind \
            gmon mon chrome)
        ;;
    --alloc=*) _prof_offer "$value" < <(printf '%s\n' live peak temporary) ;;
    --group=*)
        _prof_offer "$value" < <(printf '%s\n' function class namespace file directory module)
        ;;
    --outgoing=* | --backtraces=* | --graph=* | --classes=* | --annotate=* | --remove=* | \
        --fold=* | --root=*)
        _prof_offer "$value" < <(_prof_functions)
        # bash takes only what follows the last colon for the word.
        [[ $value != *:* ]] || COMPREPLY=("${COMPREPLY[@]#"${value%:*}:"}")
        ;;
    --*=*) ;;
    -*)
        _prof_offer "$word" < <("$1" --help 2>/dev/null | grep -E '^ +-' |
            grep -oE -- ' (--[a-z-]+=?|-[a-zA-Z]\b)' | tr -d ' ' | sort -u)
        [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
        ;;
    esac
    return 0
}

complete -o default -F _prof prof
