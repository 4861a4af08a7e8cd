// C++ names fit a line, differ from each other, and can be typed as they are shown.
// RUN: %fresh && profc++ -O1 --prof-probes=all %s && env PROFOPTS=tree ./a.out
// RUN: prof -gn | FileCheck %s
// RUN: prof -g --mangled | FileCheck %s --check-prefix=MANGLED
// RUN: prof --tree --mangled --min-percent=0 | FileCheck %s --check-prefix=MANGLED
// RUN: prof -g --format=csv | FileCheck %s --check-prefix=MANGLED
// RUN: prof -gh | cut -c45- | sed 's/^ *//' > names && test -z "$(sort names | uniq -d)"
// RUN: prof -g | awk 'length > 120 { exit 1 }'
// RUN: grep -E 'reader|lambda' names | while IFS= read -r name; do \
// RUN:   prof --outgoing="$name" --format=json | jq -e '.roots | length == 1' || exit; done
// RUN: prof --outgoing=reader::scan --format=json | jq -e '[.roots[].calls] | sort == [2, 3]'
// RUN: prof --group=function --format=json | jq -e '.rows[] | select(.name | test("::scan$")) | .calls == 5'
// RUN: prof --own-code -g | FileCheck %s --check-prefix=OWN --implicit-check-not=std::vector

#include <map>
#include <string>
#include <vector>

namespace a_library_with_a_long_name {
template <typename Table> struct reader {
    Table table;
    __attribute__((noinline)) void scan(const std::string &key)
    {
        table[key].emplace_back();
    }
};
} // namespace a_library_with_a_long_name

struct apple {};
struct pear {};

template <typename Fruit>
using basket = a_library_with_a_long_name::reader<std::map<std::string, std::vector<Fruit>>>;

template <typename Action> __attribute__((noinline)) void repeat(int times, Action action)
{
    while (times--)
        action();
}

int main()
{
    basket<apple> apples;
    basket<pear> pears;
    // CHECK-DAG: {{ }}2 {{.*}}  main::lambda@short-names.cpp:[[@LINE+2]]()
    // CHECK-DAG: {{ }}1 {{.*}}  repeat<lambda@short-names.cpp:[[@LINE+1]]>
    repeat(2, [&] { apples.scan("red"); });
    // CHECK-DAG: {{ }}3 {{.*}}  main::lambda@short-names.cpp:[[@LINE+1]]()
    repeat(3, [&] { pears.scan("green"); });
}

// CHECK-DAG: {{ }}2 {{.*}}  reader<..apple..>::scan{{$}}
// CHECK-DAG: {{ }}3 {{.*}}  reader<..pear..>::scan{{$}}
// MANGLED: _ZN26a_library_with_a_long_name6reader
// OWN: reader<..pear..>::scan
