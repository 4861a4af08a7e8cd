// RUN: %fresh && profc++ -O2 --prof-probes=all %s -o app
// RUN: PROFTRACE='print=mt,methods={shapes::*(),plain}' ./app 2>&1 | FileCheck %s
// RUN: PROFTRACE='maximal=mt,methods={shapes::*(),plain},output=t' ./app
// RUN: prof --trace t - | FileCheck %s
// RUN: prof --trace t --format=chrome | grep -F '"arguments":"-3, 4000000000, true","result":"-6"'
// RUN: PROFTRACE='minimal=mt,methods={shapes::*()},output=t' ./app
// RUN: prof --trace t - | expect-events --counts '> shapes::twice=1' '< shapes::twice=1'
// RUN: PROFTRACE='print=mt,methods={Box::area}' ./app 2>&1 | grep -F "so try '*::Box::area'"

// CHECK: > shapes::twice(-3, 4000000000, true){{$}}
// CHECK-NEXT: < shapes::twice = -6{{$}}
// CHECK-NEXT: > shapes::Box::area(0x{{[0-9a-f]+}}, 1.5){{$}}
// CHECK-NEXT: < shapes::Box::area = 2.25{{$}}
// CHECK-NEXT: > shapes::nothing(){{$}}
// CHECK-NEXT: < shapes::nothing{{$}}
// CHECK-NEXT: > plain{{$}}
// CHECK-NEXT: < plain{{$}}

namespace shapes {

static long twice(int value, unsigned other, bool flag)
{
    return flag && other ? 2 * value : 0;
}

struct Box {
    [[gnu::noinline]] double area(double side) const
    {
        return side * side * scale;
    }
    volatile double scale = 1;
};

void nothing()
{
}

} // namespace shapes

int plain(int value)
{
    return value;
}

int main()
{
    shapes::Box box;
    if (shapes::twice(-3, 4000000000, true) != -6 || box.area(1.5) != 2.25)
        return 1;
    shapes::nothing();
    return plain(0);
}
