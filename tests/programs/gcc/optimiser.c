// Counting leaves GCC's choices alone: it inlines the same calls and vectorises the same loops.
// RUN: %fresh
// RUN: %cc -O3 -fopt-info-inline-vec-optimized=plain.txt -c %s
// RUN: profcc -O3 -fchecking -fopt-info-inline-vec-optimized=counted.txt %s
// RUN: grep -o '.*\(loop vectorized\|Inlin[a-z]* [a-z_]*\)' plain.txt | sort > plain.choices
// RUN: grep -o '.*\(loop vectorized\|Inlin[a-z]* [a-z_]*\)' counted.txt | sort > counted.choices
// RUN: diff plain.choices counted.choices
// RUN: grep 'loop vectorized' counted.choices | uniq | count 3
// RUN: ./a.out && prof -g --format=json \
// RUN:   | expect-calls scale=1000+1000+4*250 negate=500 nothing=1099511627776

static int scale(int x)
{
    return 3 * x;
}

static int negate(int x)
{
    return -x;
}

static void nothing(void)
{
}

int numbers[1000];

__attribute__((noipa)) static void scale_range(int *first, int *last)
{
    for (; first != last; first++)
        *first = scale(*first);
}

__attribute__((noipa)) static void negate_even(int *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = scale(i) & 1 ? i : negate(i);
}

__attribute__((noipa)) static void scale_rows(int *values, long rows, long width)
{
    for (long row = 0; row < rows; row++)
        for (long column = 0; column < width; column++)
            values[row * width + column] = scale(values[row * width + column]);
}

// This ends only if the loop is replaced by one addition.
__attribute__((noipa)) static void idle(unsigned long count)
{
    for (unsigned long i = 0; i < count; i++)
        nothing();
}

int main(void)
{
    scale_range(numbers, numbers + 1000);
    negate_even(numbers, 1000);
    scale_rows(numbers, 4, 250);
    idle(1UL << 40);
    return numbers[2] != -6;
}
