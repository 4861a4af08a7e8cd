/* At -O0 the functions lie in memory in this order. */
void some(void)
{
}

static void helper(void)
{
}

void many(void)
{
    helper();
}

void alias(void) __attribute__((weak, alias("many")));

__attribute__((weak)) void few(void)
{
}

void uncounted(void)
{
}

void idle(void)
{
}

int main(void)
{
    return 0;
}
