#include "header.h"

#include <pthread.h>

static int twin(int value)
{
    return value + 2;
}

int in_other(int value)
{
    header_inline(nullptr);
    return twin(header_static(header_template(value)));
}

// The linker may keep the other unit's copy of the function, which that unit only calls.
void start_thread()
{
    pthread_t thread;
    if (pthread_create(&thread, nullptr, header_inline, nullptr) == 0)
        pthread_join(thread, nullptr);
}
