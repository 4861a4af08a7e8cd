volatile unsigned long sink;

static inline void burn(long rounds)
{
    for (long i = 0; i < rounds; i++)
        sink = sink * 3 + i;
}

int main(int count, char **arguments)
{
    (void)arguments;
    burn(1000 + count);
    return 0;
}
