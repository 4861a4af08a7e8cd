# shellcheck shell=bash
# What the tests of real projects share. Each builds a project twice, with the plain compiler and
# with profcc, and compares the two. PROFPASS_PREFIX names the installation to test (by default the
# stage in build/), and JOBS how many commands run at once.

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
prefix=$(realpath "${PROFPASS_PREFIX:-$here/../../build/stage}")
export PATH=$prefix/bin:$PATH LC_ALL=C
export JOBS=${JOBS:-$(nproc)}

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# enter_project NAME COMPILER DIRECTORY: moves to the place for this project and compiler.
enter_project() {
    if [[ $# -ne 3 ]]; then
        echo "usage: $0 COMPILER WORK-DIRECTORY    (COMPILER is clang-14, gcc-12 or the like)" >&2
        exit 2
    fi
    export PROFCC=$2
    case $2 in
    clang*) export PROFCXX=${2/clang/clang++} ;;
    gcc*) export PROFCXX=${2/gcc/g++} ;;
    *) fail "$2 is neither clang nor gcc" ;;
    esac
    mkdir -p "$3/$1/$2"
    cd "$3/$1/$2" || exit
}

# build_once DIRECTORY CC CXX: runs the test's own build function there, unless it has before.
build_once() {
    [[ -e $1/built ]] && return
    echo "building $PWD/$1"
    rm -rf "$1"
    mkdir "$1"
    if ! (cd "$1" && CC=$2 CXX=$3 build) >"$1.log" 2>&1; then
        tail -n 30 "$1.log" >&2
        fail "the build with $2 failed; see $PWD/$1.log"
    fi
    touch "$1/built"
}

# Leaves a build in profiled/, which is made again when profpass has changed.
build_profiled() {
    if [[ -e profiled/built && -n $(find "$prefix/lib" "$prefix"/bin/profc* -newer profiled/built) ]]; then
        rm profiled/built
    fi
    build_once profiled profcc profc++
}

build_both() {
    build_once plain "$PROFCC" "$PROFCXX"
    build_profiled
}

# expect_same WHAT FUNCTION: the function prints the same in both builds, and not nothing.
expect_same() {
    (cd plain && "$2") >"$2.plain"
    (cd profiled && "$2") >"$2.profiled"
    [[ -s $2.plain ]] || fail "$1: nothing to compare"
    cmp -s "$2.plain" "$2.profiled" || {
        diff "$2.plain" "$2.profiled" | head -n 30 >&2
        fail "$1 differ; see $PWD/$2.*"
    }
    echo "same $1 ($(wc -l <"$2.plain") lines)"
}

# expect_same_hot_spots PROGRAM ARGUMENT...: perf watches the plain build, profpass the other.
expect_same_hot_spots() {
    local program=$1
    shift
    rm -rf profiles
    mkdir profiles
    perf record --quiet -e cpu-clock:u -F 1000 -o perf.data "plain/$program" "$@" >/dev/null
    PROFDIR=$PWD/profiles "profiled/$program" "$@" >/dev/null
    prof -g --format=json -m profiles "profiled/$program" >profile.json
    "$here/compare-hot-spots" "plain/$program" perf.data profile.json
}

# expect_same_totals PROGRAM ARGUMENT...: perf and profpass watch the same run, once with the task
# clock allowed to profpass, and once with it refused. perf needs the right to sample the kernel.
expect_same_totals() {
    # perf would take the launcher's copy of libc for the program's, and lose its way.
    cc -static "$here/without-perf.c" -o without-perf
    local engine launcher=()
    for engine in perf timer; do
        [[ $engine == perf ]] || launcher=(./without-perf)
        rm -f mon.out
        perf record --quiet --no-inherit --no-buildid -e cpu-clock -F 347 --call-graph dwarf,16384 \
            -m 8M -o perf.data "${launcher[@]}" "$@" >/dev/null
        prof -s -m mon.out "$1" 2>&1 | grep "engine $engine$" || fail "the engine was not $engine"
        "$here/compare-totals" "$1" perf.data mon.out
    done
}

# unpack_source_package NAME: leaves the distribution's source in ../source. apt gets a state of its
# own, with the source index of the archive that has the package, so this needs no root.
unpack_source_package() {
    [[ -d ../source ]] && return
    local state=$PWD/../apt archive
    archive=$(apt-cache madison "$1" | awk -F'|' 'END { print $3 }' | awk '{ sub("/", " ", $2); print $1, $2 }')
    [[ -n $archive ]] || fail "apt knows no package $1"
    mkdir -p "$state"/lists/partial "$state"/cache
    echo "deb-src $archive" >"$state/sources.list"
    local options=(-qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache")
    (cd "$state" && apt-get "${options[@]}" update && apt-get "${options[@]}" --download-only source "$1")
    dpkg-source --extract "$state"/*.dsc ../source >/dev/null
}
