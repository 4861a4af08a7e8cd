// Which type a block gets: that of its first typed holder.
//
// A call that returns `void *` may be an allocator or a wrapper of one, so wherever its value
// becomes a `T *` the runtime is told, and takes the first type that it hears for a block. That
// reaches through wrappers at any depth, in any file. This is the part of the rule that concerns
// one function's source.
#ifndef PROF_PLUGIN_HOLDERS_H
#define PROF_PLUGIN_HOLDERS_H

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace profpass {

// Follows blocks through a function's local `void *` variables. Report in the order of the source.
template <typename Variable, typename Call, typename Type> class UntypedHolders {
public:
    void assigned(Variable variable, Call call)
    {
        auto found = current.find(variable);
        if (found == current.end() || !uses[found->second].types.empty()) {
            current[variable] = uses.size();
            uses.emplace_back();
        }
        uses[current[variable]].calls.push_back(call);
    }

    void converted(Variable variable, Type type, bool is_character)
    {
        if (current.count(variable))
            uses[current[variable]].types.push_back({type, is_character});
    }

    // The function returns it as `void *`, so it is a wrapper and its caller knows better.
    void returned(Variable variable)
    {
        if (current.count(variable))
            uses[current[variable]].is_returned = true;
    }

    // Visits each call whose holders agree on a type. A view of a block's bytes counts only if
    // there is no other.
    template <typename Visit> void each_typed_call(Visit visit) const
    {
        for (const Use &use : uses) {
            auto chosen = std::find_if(use.types.begin(), use.types.end(),
                                       [](const View &view) { return !view.is_character; });
            if (chosen == use.types.end())
                chosen = use.types.begin();
            auto agrees = [&](const View &view) {
                return view.is_character || view.type == chosen->type;
            };
            if (use.is_returned || use.types.empty() ||
                !std::all_of(use.types.begin(), use.types.end(), agrees))
                continue;
            for (Call call : use.calls)
                visit(call, chosen->type);
        }
    }

private:
    struct View {
        Type type;
        bool is_character;
    };

    // A variable, from an assignment until it is assigned again after a conversion.
    struct Use {
        std::vector<Call> calls;
        std::vector<View> types;
        bool is_returned = false;
    };

    std::vector<Use> uses;
    std::map<Variable, size_t> current;
};

// To tell a type, a call must return. A program may need a tail call to stay one, so only a call
// that looks like an allocation gives that up: by this test of its name, by the attribute `malloc`,
// or by a `sizeof` among its arguments.
inline bool sounds_like_allocator(const std::string &name)
{
    return name.find("lloc") != std::string::npos || name.find("operator new") == 0;
}

// Its result is its first argument, as in `T *p = memset(malloc(n), 0, n)`.
inline bool returns_its_block(const std::string &callee)
{
    return callee == "memset" || callee == "memcpy" || callee == "memmove";
}

// Its first argument is a new block, which has that pointer's type. But a pointer to characters, or
// one in a function that returns `void *`, leaves the type to a later holder.
inline bool announces_block(const std::string &callee)
{
    return callee == "prof_allocated";
}

// A function that calls one of these may hold a new block that is no call's result.
inline bool passes_block_aside(const std::string &callee)
{
    return callee == "posix_memalign" || announces_block(callee);
}

} // namespace profpass

#endif
