#include "gcc/calls.h"

#include "common/calls.h"
#include "gcc/assembly.h"
#include "gcc/markers.h"
#include "gcc/placeholders.h"
#include "gcc/source.h"
#include "gcc/subjects.h"

namespace profpass {
namespace {

// As in struct Call.
struct CalledFunction {
    std::string description, name;
};

bool is_structor(tree declaration)
{
    return DECL_CXX_CONSTRUCTOR_P(declaration) || DECL_CXX_DESTRUCTOR_P(declaration);
}

std::optional<CalledFunction> identify_by_name(tree declaration, const prof_options *options)
{
    if (has_attribute(declaration, "no_instrument_function") ||
        (DECL_ARTIFICIAL(declaration) && !DECL_EXTERNAL(declaration)) ||
        DECL_BUILT_IN_CLASS(declaration) == BUILT_IN_MD)
        return std::nullopt;
    Source source = source_of_function(declaration);
    std::string identifier = name_of(declaration);
    // The front end's own names for constructors, destructors and conversions end in a blank.
    if (!identifier.empty() && identifier.back() == ' ')
        identifier.clear();
    int flags = flags_from_decl_or_type(declaration);
    prof_callee facts = {{source.linkage.c_str(), source.qualified.c_str(), source.file.c_str()},
                         identifier.c_str(),
                         fndecl_built_in_p(declaration) || DECL_IN_SYSTEM_HEADER(declaration) ||
                             DECL_ARTIFICIAL(declaration),
                         (flags & ECF_CONST) != 0,
                         (flags & ECF_RETURNS_TWICE) != 0};
    if (!prof_counts_calls_of(options, &facts))
        return std::nullopt;
    return CalledFunction{"", source.linkage};
}

class CallMarker {
public:
    explicit CallMarker(const prof_options *options) : options(options)
    {
    }

    void mark(function *body, const Subject &subject)
    {
        std::string caller = text_of(subject.description);
        bool delegates = !subject.is_whole && (is_structor(body->decl) || is_thunk(body->decl));
        for (gimple *statement : statements_of(body)) {
            tree declaration =
                is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
            if (!declaration || (gimple_call_flags(statement) & ECF_RETURNS_TWICE))
                continue;
            auto [known, is_new] = callees.try_emplace(declaration);
            if (is_new)
                known->second = identify(declaration);
            const std::optional<CalledFunction> &callee = known->second;
            if (!callee || (delegates && callee->description == caller))
                continue;
            Call call = {caller, callee->description, callee->name};
            locate_call(call, gimple_location(statement), body->decl);
            insert_before(statement, build_marker(build_description(call)));
        }
    }

private:
    std::optional<CalledFunction> identify(tree declaration) const
    {
        cgraph_node *node = cgraph_node::get(declaration);
        bool is_fixed_alias = node && node->alias && node->analyzed && !node->ifunc_resolver &&
                              (!DECL_WEAK(declaration) || DECL_COMDAT(declaration));
        tree body = is_fixed_alias ? node->ultimate_alias_target()->decl : declaration;
        std::optional<Subject> subject = subject_of(body);
        if (!subject)
            return identify_by_name(declaration, options);
        // A coroutine's actor, say, is reached within one call of its function.
        if (!subject->is_whole && !is_structor(body))
            return std::nullopt;
        return CalledFunction{text_of(subject->description), ""};
    }

    const prof_options *options;
    std::map<tree, std::optional<CalledFunction>> callees;
};

} // namespace

void mark_calls(const prof_options *options)
{
    CallMarker marker(options);
    for_each_body([&](function *body) {
        if (std::optional<Subject> subject = subject_of(body->decl))
            marker.mark(body, *subject);
    });
}

} // namespace profpass
