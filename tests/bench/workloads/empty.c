/* The cost of starting and ending. */
int main(void)
{
    return 0;
}
