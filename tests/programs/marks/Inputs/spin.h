/* Work in the code of the function that uses it, in proportion to the rounds. */
#define SPIN(state, rounds)                                                                        \
    for (long round = 0; round < (rounds); round++)                                                \
    (state) = ((state) ^ (state) >> 7) * 6364136223846793005UL + 1
