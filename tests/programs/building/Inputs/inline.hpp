extern "C" __attribute__((noinline)) inline int shared_body(int value)
{
    static volatile int zero;
    return value + zero;
}

extern "C" inline int inlined(int value)
{
    return shared_body(value) + 1;
}

int other(int value);
