// The C++ part of the table in types.c, with each standard library. A container's blocks have the
// type that it really allocates.
// RUN: %fresh && for library in %standard_libraries; do for level in -O0 -O2; do \
// RUN:   profc++ $level $library -std=c++17 -w %s && check-types %s || exit; done; done

#include "Inputs/rows.h"

#include <cstdlib>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Item {
    long fields[3];
};
struct Base {
    virtual ~Base() = default;
};
struct Derived : Base {
    long fields[3];
};
struct Plain : Item {
    long more;
};
struct Both : Item, Derived {};
struct Own {
    static void *operator new(std::size_t size)
    {
        return std::malloc(size);
    }
    long field;
};
namespace space {
template <typename Type, int count> struct Box {
    Type values[count];
};
enum Plainly { first, second };
enum class Scoped { first, second };
template <Plainly, Scoped> struct Choice {
    char unused;
};
} // namespace space

struct Arena {
    virtual void *take(std::size_t size)
    {
        return std::malloc(size);
    }
} own_arena, *volatile arena = &own_arena;

static Base *volatile base;
static Item *volatile item;

template <typename Container> static Container &lasting()
{
    alignas(Container) static char room[sizeof(Container)];
    kept = room;
    return *new (room) Container;
}

template <typename Type> static void make(bool wanted)
{
    Base *made = wanted ? new Type : nullptr;
    kept = made;
}

// libc++abi allocates something of its own for a thread's first exception.
__attribute__((constructor(101))) static void throw_once()
try {
    throw 0;
} catch (int) {
}

// clang-format off
ROW(scalar, "Item", kept = new Item);
ROW(derived, "Derived", base = new Derived);
ROW(derived_plain, "Plain", item = new Plain);
ROW(derived_twice, "Both", item = new Both());
ROW(declared, "Derived", Base *made = new Derived; kept = made);
ROW(declared_plain, "Plain", Item *made = new Plain; kept = made);
ROW(declared_static, "Derived", static Base *made = new Derived(); kept = made);
ROW(declared_in_place, "Derived", Base *made = new (std::malloc(sizeof(Derived))) Derived;
    kept = made);
ROW(declared_untyped, "short", void *made = new short; kept = made);
ROW(declared_array, "float[]", void *made = new float[3]; kept = made);
ROW(declared_in_template, "Derived", make<Base>(false); make<Derived>(true); make<Both>(false));
ROW(array, "Item[]", kept = new Item[2]);
ROW(array_with_length, "Derived[]", kept = new Derived[2]);
ROW(own_operator, "Own", kept = new Own);
ROW(in_place, "Derived", base = new (std::malloc(sizeof(Derived))) Derived);
ROW(in_variable, "Derived", void *room = std::malloc(sizeof(Derived)); base = new (room) Derived);
ROW(operator_new, "Item", item = static_cast<Item *>(::operator new(24)));
ROW(instance, "space::Box<space::Box<int, 2>, 3>", kept = new space::Box<space::Box<int, 2>, 3>);
ROW(enumerators, "space::Choice<space::second, space::Scoped::first>",
    kept = new space::Choice<space::second, space::Scoped::first>);
ROW(virtual_wrapper, "Item", static Arena local; arena = new (&local) Arena;
    item = static_cast<Item *>(arena->take(24)));
ROW(unique, "Item", kept = std::make_unique<Item>().release());
ROW(vector, "Item", lasting<std::vector<Item>>().reserve(10));
ROW(string, "char", lasting<std::string>().reserve(100));
ROW(string_copy, "char", static char text[100]; std::string copy(text, text + 100); kept = &copy);
ROW(closure, "{lambda}", kept = new auto([] {}));
ROW(thrown, "Item", try { throw Item(); } catch (Item &caught) { kept = &caught; });
ROW(list, "std::*node<Item*", lasting<std::list<Item>>().emplace_back());
ROW(map, "std::*tree_node<*int, Item>*", lasting<std::map<int, Item>>()[1]);
ROW(shared, "std::*_ptr_*place<Item*", lasting<std::shared_ptr<Item>>() = std::make_shared<Item>());
// clang-format on

int main()
{
}
