// Copies of a tracepoint share its number, however the program is put together.
// RUN: %fresh
// RUN: works() { PROFTRACE=print=header ./app 2>&1 | FileCheck %s; }
// RUN: %cxx %use_plugin -I%install/include -c %s %S/Inputs/points.cpp -fPIC -ffunction-sections
// RUN: %cxx linking.o points.o -o app && works
// RUN: %cxx linking.o points.o -Wl,--gc-sections -fuse-ld=lld -o app && works
// RUN: profc++ linking.o points.o -Wl,--gc-sections -fuse-ld=gold -o app && works
// RUN: profc++ linking.o points.o -Wl,--gc-sections -fuse-ld=mold -o app && works
// RUN: profc++ linking.o points.o -Wl,--gc-sections -static -Wl,--fatal-warnings -o app && works
// RUN: profc++ -shared points.o -Wl,--no-undefined -o libpoints.so
// RUN: profc++ linking.o ./libpoints.so -o app && works
// RUN: profc++ -O2 -flto %s %S/Inputs/points.cpp -Wl,--gc-sections -o app && works

// Without the plugin nothing is left, but the format is still checked.
// RUN: %cxx -I%install/include -Wall -Wextra -pedantic -Werror %s %S/Inputs/points.cpp -o app
// RUN: nm app > symbols && not grep proftrace symbols
// RUN: not %cxx -I%install/include -Werror=format -DWRONG_FORMAT -fsyntax-only %s
// RUN: not %cxx -I%install/include -DWRONG_LEVEL -fsyntax-only %s
// RUN: profc++ -Wall -Wextra -pedantic -Wshadow -Werror -masm=intel -c %S/Inputs/points.cpp

// CHECK: header.0 - inline 1
// CHECK-NEXT: header.1 - template 2
// CHECK-NEXT: header.1 - template 2
// CHECK-NEXT: header.0 - inline 3
// CHECK-NEXT: header.1 - template 4

#include "Inputs/points.h"

int main()
{
    shared_inline(1);
    shared_template(2);
    shared_template(2.5);
    other_unit();
#ifdef WRONG_FORMAT
    PROFTRACE(app, 1, event, "%s", 1);
#endif
#ifdef WRONG_LEVEL
    PROFTRACE(app, 10, event, "text");
#endif
}
