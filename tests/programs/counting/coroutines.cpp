// A coroutine counts once for each call, however often and on whichever thread it is resumed.
//
// RUN: %fresh && LEVELS='-O0,-O2 -fPIC' count-at-levels profc++ -std=c++20 %s -pthread -- \
// RUN:   _Z7produceRi=2 _Z4stepi='2*3'
#include "Inputs/task.h"

#include <pthread.h>

int step(int value)
{
    return value + 1;
}

Task produce(int &sum)
{
    for (int i = 0; i < 3; i++) {
        sum = step(sum);
        co_await std::suspend_always();
    }
}

static void *resume(void *task)
{
    static_cast<Task *>(task)->handle.resume();
    return nullptr;
}

int main()
{
    int sum = 0;
    for (int round = 0; round < 2; round++) {
        Task task = produce(sum);
        while (!task.handle.done()) {
            pthread_t thread;
            if (pthread_create(&thread, nullptr, resume, &task) != 0)
                return 1;
            pthread_join(thread, nullptr);
        }
        task.handle.destroy();
    }
    return sum != 6;
}
