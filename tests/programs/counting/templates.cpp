// Each instantiation and each lambda has a row of its own.
//
// RUN: %fresh && count-at-levels profc++ -std=c++17 %s -- \
// RUN:   _Z5twiceIiET_S0_=3 _Z5twiceIdET_S0_=1 _ZN5shape3BoxILi2EE4areaEv=2 \
// RUN:   _ZN5shape3BoxILi3EE4areaEv=1 _Z4cubei=1
// RUN: prof -g -C | grep -E ' 1 .* (\(anonymous namespace\)::)?setUp'
// RUN: prof -g -C -c | FileCheck %s
// CHECK: {{ 7 .* main::lambda}}
// CHECK: {{ 5 .* main::lambda}}
// CHECK: {{ 3 .* twice<int>\(int\)}}
template <typename Number> Number twice(Number value)
{
    return value + value;
}

namespace shape {
template <int side> struct Box {
    int area()
    {
        return side * side;
    }
};
} // namespace shape

constexpr int cube(int value)
{
    return value * value * value;
}

namespace {
int setUp()
{
    return 2;
}
int two = setUp();
} // namespace

int main()
{
    static_assert(cube(2) == 8, "a call at compile time is not counted");
    int sum = twice(twice(twice(1))) + static_cast<int>(twice(0.5)) + cube(two);
    sum += shape::Box<2>().area() + shape::Box<2>().area() + shape::Box<3>().area();

    auto add = [&sum](int value) { sum += value; };
    for (int i = 0; i < 7; i++)
        add(1);
    int (*volatile converted)(int) = [](int value) { return value + 1; };
    for (int i = 0; i < 5; i++)
        sum = converted(sum);
    return sum != 8 + 1 + 8 + 17 + 7 + 5;
}
