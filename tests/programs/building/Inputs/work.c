#include "work.h"

static volatile long zero;

long twin_a(long value)
{
    return value + zero;
}

long twin_b(long value)
{
    return value + zero;
}

long visit(long value)
{
    return square(value) + zero;
}

long never_called(long value)
{
    return square(value) - zero;
}
