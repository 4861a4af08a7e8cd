// RUN: %fresh && ulimit -c 0 && profc++ -O1 %s -o app
// RUN: not --crash ./app && %snap_text | FileCheck %s && rm Snap.*
// A terminate handler that exits still gets a snap; exiting from a catch block does not.
// RUN: not ./app handler && %snap_text | FileCheck %s && rm Snap.*
// RUN: ./app caught && test -z "$(find . -name 'Snap.*')"
// CHECK: app.0 - about to throw
// CHECK-NEXT: rt.8 - uncaught exception of type 7Failure

#include <proftrace.h>

#include <cstdlib>
#include <exception>

struct Failure {};

[[gnu::noinline]] void fail()
{
    PROFTRACE(app, 1, event, "about to throw");
    throw Failure();
}

int main(int argc, char **argv)
{
    if (argc > 1 && *argv[1] == 'c') {
        try {
            fail();
        } catch (const Failure &) {
            std::exit(0);
        }
    }
    if (argc > 1)
        std::set_terminate([] { std::_Exit(3); });
    fail();
}
