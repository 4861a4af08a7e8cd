# shellcheck shell=sh
# optional-step.sh COMPILER COMMAND...: runs a step of the build of the plugin for that compiler.
# If the step fails, its output is removed, so that no older one is taken for it, and the build goes on.
compiler=$1
shift
"$@" && exit
while [ $# -gt 1 ]; do
    if [ "$1" = -o ]; then rm -f "$2"; fi
    shift
done
echo "warning: the plugin for $compiler does not build, so profpass will not serve that compiler" >&2
