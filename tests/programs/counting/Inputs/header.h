static inline int header_static(int value)
{
    return value + 1;
}

__attribute__((noinline)) inline void *header_inline(void *argument)
{
    return argument;
}

template <typename Value> Value header_template(Value value)
{
    return value;
}

int in_other(int value);
void start_thread();
