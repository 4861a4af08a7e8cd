#include <prof.h>

volatile int sink;

void marked(void)
{
    MARK(first);
    sink = 1;
    MARK(second);
    sink = 2;
}
