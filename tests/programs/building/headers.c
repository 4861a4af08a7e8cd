// The headers suit the strictest builds, and with -fplugin alone all that they declare links.
//
// RUN: %fresh && grep -v '^//' %s > strict.c && export STRICT='-pedantic -Wall -Wextra -Werror -DMARK'
// RUN: profcc -std=c89 $STRICT -fsyntax-only strict.c
// RUN: profc++ -std=c++98 $STRICT -fsyntax-only -x c++ strict.c
// RUN: %cc -std=c89 $STRICT -fsyntax-only strict.c \
// RUN:   $(PKG_CONFIG_PATH=%install/lib/pkgconfig pkg-config --cflags profpass)
// RUN: %cc -std=c89 $STRICT -O2 %use_plugin strict.c && ./a.out
// RUN: prof -g --format=json | expect-calls main=1 M.few=1 M.many=0
//
// Under /usr, the directory of the headers is one that the C++ library searches in a fixed order.
// RUN: mkdir -p usr/lib/profpass && ln -s /usr/include usr/include
// RUN: cp %install/lib/libprofpass.so usr/lib && cp %install/lib/profpass/%cc.so usr/lib/profpass
// RUN: echo '#include <cstdlib>' | %cxx -fplugin=usr/lib/libprofpass.so -fsyntax-only -x c++ -
#include <mon.h>
#include <prof.h>
#include <proftrace.h>

int main(int argc, char **argv)
{
    if (argc > 1)
        MARK(many);
    else
        MARK(few);
    moncontrol(1);
    proftrace_resume();
    if (argc > 1)
        prof_snapshot(argv[1]);
    monitor(0, 0, 0, 0, 0);
    return 0;
}
