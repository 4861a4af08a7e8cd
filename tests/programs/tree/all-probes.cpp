// With --prof-probes=all, each function's calls over the tree equal its flat count, in code with
// templates, virtual bases, thunks, recursion and exceptions.
// RUN: %fresh && profc++ -O2 --prof-probes=all %s && PROFOPTS=tree ./a.out
// RUN: prof -g -C --format=json >flat.json && prof --tree --format=json >tree.json
// RUN: %interpreter %S/Inputs/compare-totals.py flat.json tree.json

#include <algorithm>
#include <memory>
#include <vector>

struct Base {
    virtual ~Base() = default;
    virtual int weight() const = 0;
};

struct Other {
    virtual ~Other() = default;
    int value = 3;
};

struct Derived : Other, virtual Base {
    int weight() const override
    {
        return value;
    }
};

static int fibonacci(int number)
{
    return number < 2 ? number : fibonacci(number - 1) + fibonacci(number - 2);
}

static int checked(int number)
{
    if (number % 16 == 0)
        throw number;
    return number;
}

int main()
{
    std::vector<int> numbers;
    for (int index = 0; index < 100; index++) {
        try {
            std::unique_ptr<Base> item = std::make_unique<Derived>();
            numbers.push_back(checked(index * 37 % 101) * item->weight() + fibonacci(index % 9));
        } catch (int) {
        }
    }
    std::sort(numbers.begin(), numbers.end(), [](int left, int right) { return left > right; });
    return numbers.front() < numbers.back();
}
