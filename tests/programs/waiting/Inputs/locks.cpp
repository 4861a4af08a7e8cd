// One wait for each kind of lock, one after the other. Each lasts a NAP, or more on a busy machine.
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <unistd.h>

#define APART extern "C" __attribute__((noinline))

enum { NAP = 120000 };

std::mutex hot, quiet, guard;
static std::shared_mutex table;
namespace queue {
struct {
    char padding[64];
    std::condition_variable filled;
} state;
} // namespace queue
static bool is_filled;

APART void nap()
{
    usleep(NAP);
    __asm__ volatile("");
}

template <class Lock> static void hold(Lock &lock, std::promise<void> &held)
{
    std::lock_guard<Lock> holding(lock);
    held.set_value();
    nap();
}

APART void hog(std::mutex *lock, std::promise<void> *held)
{
    hold(*lock, *held);
}

APART void writer(std::promise<void> *held)
{
    hold(table, *held);
}

APART void victim(std::mutex *lock)
{
    std::lock_guard<std::mutex> first(quiet), second(*lock);
}

APART void reader()
{
    std::shared_lock<std::shared_mutex> reading(table);
}

// The consumer is woken while the mutex is still held, so it waits for both in one call.
APART void producer()
{
    nap();
    std::lock_guard<std::mutex> holding(guard);
    is_filled = true;
    queue::state.filled.notify_one();
    nap();
}

APART void consumer(std::unique_lock<std::mutex> &holding)
{
    queue::state.filled.wait(holding, [] { return is_filled; });
}

APART void pool_worker()
{
    pause();
    __asm__ volatile("");
}

int main()
{
    for (int count = 0; count < 4; count++)
        std::thread(pool_worker).detach();
    auto nameless = std::make_unique<std::mutex>();
    for (std::mutex *lock : {&hot, nameless.get()}) {
        std::promise<void> held;
        std::thread other(hog, lock, &held);
        held.get_future().wait();
        victim(lock);
        other.join();
    }
    std::promise<void> held;
    std::thread other(writer, &held);
    held.get_future().wait();
    reader();
    other.join();
    std::unique_lock<std::mutex> holding(guard);
    other = std::thread(producer);
    consumer(holding);
    other.join();
}
