// A streamed trace of Duktape, whose errors travel by longjmp, is properly nested and agrees with
// the tree of the same run: per function in the text, and per node in the tree view.
// RUN: %fresh && profcc -O0 -g0 -I/usr/share/duktape %s /usr/share/duktape/duktape.c -lm -o app
// RUN: PROFOPTS=tree PROFTRACE='minimal=mt,methods={*},output=t' ./app | grep -x 20
// RUN: prof --tree --format=json app > tree.json
// RUN: prof --trace t - | expect-events --nested=whole --tree=tree.json
// RUN: test $(prof --trace t - | grep -c '> duk_err_longjmp') -ge 20
// RUN: nodes() { %interpreter %S/Inputs/tree_paths.py; }
// RUN: prof --trace t --tree --format=json | nodes | diff - <(nodes < tree.json)

// Without the tree, calls take the fast path.
// RUN: PROFTRACE='minimal=mt,methods={*},output=t' ./app | grep -x 20
// RUN: prof --trace t - | expect-events --nested=whole

#include <duktape.h>
#include <stdio.h>

int main(void)
{
    duk_context *context = duk_create_heap_default();
    duk_eval_string(context, "var caught = 0;"
                             "function fall(n) { if (!n) throw 'end'; [n - 1].forEach(fall); }"
                             "for (var i = 0; i < 10; i++) {"
                             "    try { fall(0); } catch (error) { caught++; }"
                             "    try { fall(2); } catch (error) { caught++; }"
                             "}"
                             "caught");
    printf("%d\n", duk_get_int(context, -1));
    duk_destroy_heap(context);
    return 0;
}
