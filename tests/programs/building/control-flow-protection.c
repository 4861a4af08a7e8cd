// An object that is built for IBT and shadow stacks keeps its marks, and whatever in the stub is
// reached through a pointer starts with endbr64.
//
// RUN: %fresh && profcc -O2 -fcf-protection -fPIC -c %s -o marked.o
// RUN: readelf -n marked.o | FileCheck %s --check-prefix=NOTE
// RUN: objdump -d marked.o > code
// RUN: grep -A1 -E '<(__prof_(start|finish)_module|moncontrol)>:' code | grep endbr64 | count 3
//
// NOTE: x86 feature: IBT, SHSTK
#include <mon.h>

void pause_counting(void)
{
    moncontrol(0);
}
