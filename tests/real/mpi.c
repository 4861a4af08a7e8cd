/* Rank N takes 100 (N + 1) steps. */
#include <mpi.h>

static volatile unsigned sink;

static void step(void)
{
    for (unsigned i = 0; i < 3000000; i++)
        sink += i;
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 100 * (rank + 1); i++)
        step();
    return MPI_Finalize();
}
