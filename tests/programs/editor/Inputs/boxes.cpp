#include "box.h"

template <class T> struct Tag { // Its instances have awkward names.
};

static void odd(Tag<char *> *, int &)
{
    Box<2>::put();
}

int main()
{
    for (int i = 0; i < 500; i++)
        [&] { odd(nullptr, i); }();
}
