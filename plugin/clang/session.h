// What the plugin knows about the translation unit being compiled.
#ifndef PROF_PLUGIN_CLANG_SESSION_H
#define PROF_PLUGIN_CLANG_SESSION_H

#include "common/options.h"
#include "common/unit.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class CodeGenerator;
class CompilerInstance;
} // namespace clang

namespace profpass {

using Options = std::unique_ptr<prof_options, decltype(&prof_options_destroy)>;
using Unit = std::unique_ptr<prof_unit, decltype(&prof_unit_destroy)>;

// What is added to each tally.
using Entries = std::map<prof_tally, int32_t>;

// A function, and the signature with which its events show values.
using Probed = std::pair<size_t, std::string>;

// Gives equal values one number, by which the IR can refer to them.
template <typename Value> class Numbering {
public:
    size_t number(const Value &value)
    {
        auto [position, added] = numbers.try_emplace(value, values.size());
        if (added)
            values.push_back(&position->first);
        return position->second;
    }

    const Value &operator[](size_t number) const
    {
        return *values[number];
    }

private:
    std::map<Value, size_t> numbers;
    std::vector<const Value *> values;
};

struct Session {
    clang::CompilerInstance &compiler;
    Options options;
    Unit unit;
    // The code will be optimised again, perhaps together with that of other units.
    bool merged;
    // Set while the module holds placeholders.
    clang::CodeGenerator *generator = nullptr;
    bool hasMarks = false;
    Numbering<Entries> entries = {};
    Numbering<Probed> probed = {};
    Numbering<std::string> types = {};
};

} // namespace profpass

#endif
