// Calls in loops of every shape, whether or not their totals are added in one step.
//
// RUN: %fresh && LEVELS='-O0,-O1,-O2,-O3 -fPIC' count-at-levels profcc %s -- \
// RUN:   in_body=1000 in_condition=1001 in_step=334 sometimes=250 nested='1000*7' \
// RUN:   triangle=499500 no_trips=0 until_break=601 narrow=256 tangled=999 searching=778
static volatile int thousand = 1000;
static int numbers[1000];

#define IDENTITY(name)                                                                             \
    static int name(int value)                                                                     \
    {                                                                                              \
        return value;                                                                              \
    }

IDENTITY(in_body)
IDENTITY(in_condition)
IDENTITY(in_step)
IDENTITY(sometimes)
IDENTITY(nested)
IDENTITY(triangle)
IDENTITY(no_trips)
IDENTITY(until_break)
IDENTITY(narrow)
IDENTITY(tangled)
IDENTITY(searching)

static int regular_loops(int n)
{
    int sum = 0;
    for (int i = 0; in_condition(i) < n; i++)
        numbers[i] = in_body(i);
    for (int i = 0; i < n; i += in_step(3))
        sum++;
    for (int i = 0; i < n; i++)
        if (numbers[i] % 4 == 1)
            sum += sometimes(1);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n - 993; j++)
            sum += nested(1);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            sum += triangle(1);
    for (int i = n; i < 1000; i++)
        sum += no_trips(1);
    return sum;
}

static int irregular_loops(int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        if (until_break(numbers[i]) == 600)
            break;
    unsigned char wrapping = (unsigned char)n;
    do
        sum += narrow(1);
    while (++wrapping != (unsigned char)n);
    for (int i = 0; searching(numbers[i]) != 777; i++)
        sum++;

    int left = n;
    if (n > 0)
        goto inside;
    while (left > 0) {
        sum += tangled(1);
    inside:
        left--;
    }
    return sum;
}

int main(void)
{
    if (regular_loops(thousand) != 334 + 250 + 7000 + 499500)
        return 1;
    return irregular_loops(thousand) != 256 + 777 + 999;
}
