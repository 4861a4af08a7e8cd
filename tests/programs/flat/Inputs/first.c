void before(void)
{
}

static void twin(void)
{
}

void first(void)
{
    twin();
}

__attribute__((visibility("hidden"))) void hidden(void)
{
}
