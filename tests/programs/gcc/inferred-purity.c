// GCC finds by three separate analyses that a function has no effect, and then drops or merges its
// calls. Identical code folding must keep twins apart too.
// RUN: %fresh
// RUN: for flags in -O0 -Og -Os -O2 '-O2 -flto' '-O3 -fipa-pta'; do \
// RUN:   profcc $flags -fchecking %s && ./a.out && prof -g --format=json \
// RUN:   | expect-calls constant=3+2 twin=2 reads=3 writes=2 through=2 declared=3 || exit; done

int global = 1;

__attribute__((noinline)) static int constant(int x)
{
    return x + 1;
}

__attribute__((noinline)) static int twin(int x)
{
    return x + 1;
}

__attribute__((noinline)) static int reads(const int *x)
{
    return *x + global;
}

__attribute__((noinline)) static void writes(int *x)
{
    *x = 1;
}

__attribute__((noinline, no_instrument_function)) static int uncounted(int x)
{
    return constant(x);
}

__attribute__((noinline)) static int through(int x)
{
    return uncounted(x);
}

__attribute__((const)) int declared(int x);

int main(int argc, char **argv)
{
    (void)argv;
    int dead;
    constant(argc);
    reads(&argc);
    declared(argc);
    writes(&dead);
    writes(&dead);
    return constant(argc) - constant(argc) + twin(argc) - twin(argc) + reads(&argc) - reads(&argc) +
           through(argc) - through(argc) + declared(argc) - declared(argc);
}

int declared(int x)
{
    return x;
}
