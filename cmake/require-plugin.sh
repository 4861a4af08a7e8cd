# shellcheck shell=sh
# require-plugin.sh DIRECTORY: fails unless the plugin was built there for some compiler.
for plugin in "$1"/*-*.so; do
    if [ -e "$plugin" ]; then exit; fi
done
echo "error: the plugin was built for no compiler; it needs the headers of Clang (on Debian," \
    "llvm-N-dev and libclang-N-dev) or of GCC (gcc-N-plugin-dev)" >&2
exit 1
