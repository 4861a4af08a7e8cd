// One name twice in a file is an error, while copies of one mark are not.
//
// RUN: %fresh && LEVELS=-O2 count-at-levels profc++ %s -- M.once=1
// RUN: not profc++ -DTWICE -c %s 2>&1 | FileCheck %s
#define MARK
#include <prof.h>

template <typename Value> Value copied(Value value)
{
    MARK(in_template);
    return value;
}

void first()
{
    MARK(once);
}

#ifdef TWICE
void second()
{
    // CHECK: names.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}once
    MARK(once);
}
#endif

int main()
{
    first();
    return copied(0) + static_cast<int>(copied(0.0));
}
