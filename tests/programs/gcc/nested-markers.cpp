// Functions that are empty but for their markers cost the inliner nothing, so nothing limits how
// many it copies. They must merge, also past the 32 bits of a factor.
// RUN: %fresh
// RUN: timeout 60 profc++ -O2 %s && ./a.out
// RUN: prof -g --format=json | expect-calls _Z4forkILi0EEvv=68719476736 _Z4forkILi36EEvv=1

template <int depth> inline void fork()
{
    fork<depth - 1>();
    fork<depth - 1>();
}

template <> inline void fork<0>()
{
}

int main()
{
    fork<36>();
}
