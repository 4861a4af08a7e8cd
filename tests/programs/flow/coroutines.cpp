// A C++20 coroutine that other threads resume in turn leaves a small tree.
// RUN: %fresh && check-flow %s -O2 -std=c++20 -pthread
// RUN: prof --graph --format=json -m modes/tree | FileCheck %s
// RUN: prof --tree --format=json -m modes/tree | grep -o '"name"' | wc -l | xargs test 200 -gt
// CALLS: leaf=4*500 driver=4
// TREE: --some main=1 driver=4
// CHECK: "name":{{ *}}"leaf",{{[^}]*}}"calls":{{ *}}2000,

#include "Inputs/flow.h"

#include <coroutine>
#include <pthread.h>

struct Task {
    struct promise_type {
        Task get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend()
        {
            return {};
        }
        std::suspend_always final_suspend() noexcept
        {
            return {};
        }
        void return_void()
        {
        }
        void unhandled_exception()
        {
        }
    };
    std::coroutine_handle<> handle;
};

extern "C" KEPT void leaf()
{
    WORK();
}

KEPT Task endless()
{
    for (;;) {
        leaf();
        co_await std::suspend_always{};
    }
}

extern "C" KEPT void *driver(void *task)
{
    for (int round = 0; round < 500; round++)
        static_cast<Task *>(task)->handle.resume();
    return nullptr;
}

int main()
{
    Task task = endless();
    for (int round = 0; round < 4; round++) {
        pthread_t thread;
        pthread_create(&thread, nullptr, driver, &task);
        pthread_join(thread, nullptr);
    }
    task.handle.destroy();
}
