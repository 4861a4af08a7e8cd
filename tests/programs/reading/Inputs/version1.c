/* Built with profcc -O0, and run with PROFOPTS=alloc. */
#define MARK
#include <prof.h>
#include <stdlib.h>

struct point {
    double x, y;
};

static struct point *kept;

static void leaf(void)
{
    free(kept);
    kept = (struct point *)malloc(sizeof *kept);
    for (volatile int i = 0; i < 1000000; i++)
        continue;
}

void descend(int levels)
{
    MARK(loop);
    for (int i = 0; i < 3; i++)
        leaf();
    if (levels > 1)
        descend(levels - 1);
}

int main(void)
{
    descend(4);
    return 0;
}
