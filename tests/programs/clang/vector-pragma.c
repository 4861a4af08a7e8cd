// A loop that probes keep from being vectorised does not stop a build that has -Werror.
//
// RUN: %fresh && %cc -O2 -Werror -c %s && profcc --prof-probes=all -O2 -Werror %s && ./a.out
// RUN: prof -g --format=json | expect-calls halve=500
float values[1000];

static float halve(float value)
{
    return value / 2;
}

__attribute__((noinline)) void halve_those_from(int first, int count)
{
#pragma clang loop vectorize(enable)
    for (int i = 0; i < count; i++)
        values[i] = values[i] >= (float)first ? halve(values[i]) : 0;
}

int main(void)
{
    for (int i = 0; i < 1000; i++)
        values[i] = (float)i;
    halve_those_from(500, 1000);
    return 0;
}
