#include <prof.h>

int callee(int value)
{
    MARK(across);
    return value * 3 + 1;
}
