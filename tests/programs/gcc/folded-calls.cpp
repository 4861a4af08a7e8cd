// When optimising, the C++ front end would evaluate these calls itself.
// RUN: %fresh
// RUN: for flags in -O0 -O2; do profc++ $flags %s && ./a.out && prof -g -C --format=json \
// RUN:   | expect-calls 'fibonacci(int)=177+2*5' 'Box::size() const=3' \
// RUN:     'std::remove_reference<int&>::type&& std::move<int&>(int&)=2' || exit; done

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
