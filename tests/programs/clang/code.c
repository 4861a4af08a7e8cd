// Counting leaves the optimiser's work as it was, at one instruction for a run of inlined calls.
//
// RUN: profcc -O2 -S %s -o - | FileCheck %s
static int add(int left, int right)
{
    return left + right;
}

static int twice(int value)
{
    return add(value, value);
}

static void clear(int *number)
{
    *number = 0;
}

// CHECK-LABEL: straight:
// CHECK:       subq $1, %fs:__prof_counters
// CHECK-NOT:   {{%fs|%rsp|push}}
// CHECK:       retq
int straight(int value)
{
    return add(twice(value), twice(twice(value)));
}

// CHECK-LABEL: vectorised:
// CHECK:       Inner Loop Header
// CHECK-NOT:   %fs
// CHECK:       paddd
// CHECK:       addq %r{{.*}}, %fs:__prof_counters
int vectorised(const int *numbers, int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum = add(sum, twice(numbers[i]));
    return sum;
}

// CHECK-LABEL: conditional:
// CHECK:       Inner Loop Header
// CHECK-NOT:   %fs
// CHECK:       pcmpgtd
// CHECK:       .size conditional
void conditional(int *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = numbers[i] > 5 ? twice(numbers[i]) : 1;
}

// CHECK-LABEL: idiom:
// CHECK:       memset
void idiom(int *numbers, int count)
{
    for (int i = 0; i < count; i++)
        clear(&numbers[i]);
}
