#define INLINE inline __attribute__((always_inline))

static volatile unsigned sink;

static INLINE void private_step(unsigned value)
{
    sink = sink * value + 3;
}

template <class T> struct Box {
    INLINE Box()
    {
        sink = sink ^ sizeof(T);
    }
    INLINE void put(T value)
    {
        sink = sink + value;
        private_step(value);
    }
};

__attribute__((noinline)) void host(unsigned value)
{
    Box<int> narrow;
    narrow.put(value);
    private_step(value + 1);
    sink = sink - 9;
    Box<long> wide;
    wide.put(value);
}

int main(int count, char **)
{
    host(count);
    return 0;
}
