/* A library with one function, called NAME. */
#include "scenario.h"

void NAME(double seconds)
{
    if (seconds > 0)
        SPIN(seconds);
}
