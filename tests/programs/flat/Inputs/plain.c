/* GCC moves main and the cold function away, which leaves the static alone between the module's
 * stub and the runtime. */
void marked(void);

__attribute__((noinline)) static void plain_static(void)
{
    marked();
    marked();
}

__attribute__((cold, noinline)) void prof_of_the_user(void)
{
    marked();
}

int main(void)
{
    plain_static();
    return 0;
}
