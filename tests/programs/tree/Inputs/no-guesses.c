#include "tree/count.h"

#include <stdlib.h>

__attribute__((constructor)) static void choose(void)
{
    prof_tree_makes_guesses = !getenv("NO_GUESSES");
}
