// When optimising, the C++ front end would evaluate these calls itself.
// RUN: %fresh
// RUN: for flags in -O0 -O2; do profc++ $flags %s && ./a.out && prof -g -C --format=json \
// RUN:   | expect-calls 'fibonacci(int)=177+2*5+9+15' 'Box::size() const=3' \
// RUN:     'std::remove_reference<int&>::type&& std::move<int&>(int&)=2' || exit; done
//
// What keeps it from that must not keep anything from being inlined, after a pragma either.
// RUN: profc++ -O2 -S %s -o - | FileCheck %s --implicit-check-not='call{{.*}}_ZL7doubled'
// CHECK: _Z12after_pragmai:

#include <utility>

constexpr int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

struct Box {
    constexpr int size() const
    {
        return 4;
    }
};

static_assert(fibonacci(6) == 8, "the language evaluates this one at every level");

#pragma GCC push_options
#pragma GCC pop_options
#pragma GCC optimize("O2")

static int doubled(int value)
{
    return 2 * value;
}

int after_pragma(int value)
{
    return doubled(value) + doubled(value + 1);
}

template <typename Value> Value in_initialiser(Value value)
{
    Value sum = value + fibonacci(4);
    return sum;
}

#pragma GCC reset_options

int outside_functions = in_initialiser(0) + fibonacci(5);

int main(int argc, char **)
{
    Box box;
    int sum = 0;
    sum += fibonacci(10);
    if (fibonacci(3) == 2)
        sum += [] { return fibonacci(3); }();
    for (int i = 0; i < 2 && box.size() > 0; i++)
        sum += std::move(argc);
    return sum + box.size() != 55 + 2 + 2 + 4;
}
