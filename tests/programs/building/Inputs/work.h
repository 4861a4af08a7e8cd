#define PUBLIC __attribute__((visibility("default"), noinline))

/* Each has a second with the same code, which a linker may fold into it. */
PUBLIC long twin_a(long value);
PUBLIC long twin_b(long value);

/* Calls square once. */
PUBLIC long visit(long value);

static inline long square(long value)
{
    return value * value;
}
