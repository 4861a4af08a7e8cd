#include "gcc/allocations.h"

#include "common/holders.h"
#include "gcc/placeholders.h"
#include "gcc/source.h"
#include "gcc/spelling.h"

#include <target.h>
#include <tree-iterator.h>

// Only cc1plus has this.
void clear_fold_cache() __attribute__((weak));

namespace profpass {
namespace {

const char tag_attribute[] = "profpass type";

// GCC's own flag for this misses the nothrow forms.
bool is_replaceable_new(const std::string &symbol)
{
    static const std::set<std::string> extra_parameters = {"", "RKSt9nothrow_t", "St11align_val_t",
                                                           "St11align_val_tRKSt9nothrow_t"};
    return (starts_with(symbol, "_Znwm") || starts_with(symbol, "_Znam")) &&
           extra_parameters.count(symbol.substr(strlen("_Znwm")));
}

bool is_void_pointer(tree type)
{
    return type && TREE_CODE(type) == POINTER_TYPE && VOID_TYPE_P(TREE_TYPE(type));
}

// Null unless the type points to an object that has a type.
tree pointee_of(tree type)
{
    if (!type || TREE_CODE(type) != POINTER_TYPE || is_void_pointer(type) ||
        FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)))
        return NULL_TREE;
    return TREE_TYPE(type);
}

tree callee_of(tree call)
{
    return CALL_EXPR_FN(call) ? get_callee_fndecl(call) : NULL_TREE;
}

// Such a function returns a status, and the block through its first argument.
bool stores_block(tree callee)
{
    return callee && TREE_PUBLIC(callee) && INTEGRAL_TYPE_P(TREE_TYPE(TREE_TYPE(callee))) &&
           name_of(callee) == "posix_memalign";
}

// Its block is its last argument.
bool is_reserved_placement(tree callee)
{
    if (!callee || !starts_with(name_of(callee), "operator new"))
        return false;
    std::string symbol = linkage_name(callee);
    return symbol == "_ZnwmPv" || symbol == "_ZnamPv";
}

bool may_allocate(tree call)
{
    tree callee = callee_of(call);
    return CALL_EXPR_FN(call) &&
           (!callee || !fndecl_built_in_p(callee) || DECL_IS_MALLOC(callee) ||
            fndecl_built_in_p(callee, BUILT_IN_REALLOC) || is_allocator(callee));
}

// The C front end has replaced a sizeof by its value.
bool mentions_size(tree call, tree type)
{
    auto is_size = [](tree *part, int *, void *type) -> tree {
        tree size = TYPE_SIZE_UNIT(static_cast<tree>(type));
        bool is_multiple = TREE_CODE(*part) == INTEGER_CST && !integer_zerop(*part) && size &&
                           TREE_CODE(size) == INTEGER_CST && TREE_INT_CST_LOW(size) > 1 &&
                           TYPE_UNSIGNED(TREE_TYPE(*part)) &&
                           TREE_INT_CST_LOW(*part) % TREE_INT_CST_LOW(size) == 0;
        return is_multiple || TREE_CODE(*part) == SIZEOF_EXPR ? *part : NULL_TREE;
    };
    return walk_tree_without_duplicates(&call, is_size, type);
}

bool is_likely_allocation(tree call, tree type)
{
    tree callee = callee_of(call);
    return (callee && (DECL_IS_MALLOC(callee) || sounds_like_allocator(name_of(callee)))) ||
           mentions_size(call, type);
}

void tag_call(tree call, tree allocated, bool is_array = false)
{
    tree callee = callee_of(call);
    tree &target = CALL_EXPR_FN(call);
    tree type = TREE_TYPE(TREE_TYPE(target));
    std::string name = spell_type(allocated);
    // A coroutine's state has no type in the source.
    if (tag_of_function_type(type) || name.find(".Frame") != std::string::npos)
        return;
    Tag tag = {build_text(is_array ? name + "[]" : name), is_likely_allocation(call, allocated)};
    tree pointer = build_pointer_type(with_tag(type, tag));
    target = callee ? build1(ADDR_EXPR, pointer, callee) : build1(NOP_EXPR, pointer, target);
}

bool is_array_new(tree call)
{
    tree callee = callee_of(call);
    return callee && name_of(callee) == "operator new []" && CALL_FROM_NEW_OR_DELETE_P(call);
}

bool is_untyped_local(tree value)
{
    return (TREE_CODE(value) == PARM_DECL || (VAR_P(value) && !is_global_var(value))) &&
           is_void_pointer(TREE_TYPE(value));
}

tree without_wrappers(tree value)
{
    while (CONVERT_EXPR_P(value) || TREE_CODE(value) == VIEW_CONVERT_EXPR ||
           TREE_CODE(value) == NON_LVALUE_EXPR)
        value = TREE_OPERAND(value, 0);
    return value;
}

// A statement expression has that of its last statement, which C stores in a temporary.
tree value_of(tree code)
{
    switch (code ? TREE_CODE(code) : ERROR_MARK) {
    case BIND_EXPR:
        return value_of(BIND_EXPR_BODY(code));
    case STATEMENT_LIST:
        return value_of(expr_last(code));
    case MODIFY_EXPR:
        return value_of(TREE_OPERAND(code, 1));
    default:
        return code;
    }
}

// Visits the calls and variables that an untyped value comes from.
template <typename Visit> void each_source(tree value, Visit visit)
{
    value = value_of(value);
    if (!value || !is_void_pointer(TREE_TYPE(value)))
        return;
    switch (TREE_CODE(value)) {
    case CALL_EXPR:
        if (is_reserved_placement(callee_of(value)))
            each_source(CALL_EXPR_ARG(value, 1), visit);
        else if (callee_of(value) && call_expr_nargs(value) > 0 &&
                 returns_its_block(name_of(callee_of(value))))
            each_source(CALL_EXPR_ARG(value, 0), visit);
        else if (may_allocate(value))
            visit(value);
        return;
    case VAR_DECL:
    case PARM_DECL:
        return visit(value);
    case COND_EXPR:
        each_source(TREE_OPERAND(value, 2), visit);
        [[fallthrough]];
    case COMPOUND_EXPR:
    case TARGET_EXPR:
        return each_source(TREE_OPERAND(value, 1), visit);
    case POINTER_PLUS_EXPR: // past the length that `new` stores before an array
        if (VAR_P(TREE_OPERAND(value, 0)) && DECL_ARTIFICIAL(TREE_OPERAND(value, 0)))
            visit(TREE_OPERAND(value, 0));
        return;
    case SAVE_EXPR:
    case CLEANUP_POINT_EXPR:
    case VIEW_CONVERT_EXPR:
    case NON_LVALUE_EXPR:
    case NOP_EXPR:
    case CONVERT_EXPR:
        return each_source(TREE_OPERAND(value, 0), visit);
    default:
        return;
    }
}

// C++ folds a variable's initial value at once, and so `Base *b = new Derived` loses its conversion
// to Derived. These are the types of `new` by function and place, or null where there are
// several.
std::map<std::pair<tree, location_t>, tree> new_types;

bool (*verify_for_target)(location_t, type_context_kind, const_tree, bool);

bool see_new(location_t place, type_context_kind context, const_tree type, bool silent)
{
    if (context == TCTX_ALLOCATION) {
        tree made = TYPE_MAIN_VARIANT(type);
        tree &known = new_types.try_emplace({current_function_decl, place}, made).first->second;
        if (known != made)
            known = NULL_TREE;
    }
    return !verify_for_target || verify_for_target(place, context, type, silent);
}

tree type_of_new(tree function, tree call)
{
    tree callee = callee_of(call);
    if (!callee || !CALL_FROM_NEW_OR_DELETE_P(call) ||
        !starts_with(name_of(callee), "operator new"))
        return NULL_TREE;
    auto found = new_types.find({function, EXPR_LOCATION(call)});
    return found == new_types.end() ? NULL_TREE : found->second;
}

class AllocationFinder {
public:
    explicit AllocationFinder(tree function)
        : function(function), is_wrapper(is_void_pointer(TREE_TYPE(TREE_TYPE(function))))
    {
        search(DECL_SAVED_TREE(function));
    }

    void tag_calls()
    {
        // By index, since one temporary may lead to another.
        for (size_t i = 0; i < converted_temporaries.size(); i++) {
            tree temporary = converted_temporaries[i];
            note_holder(initial_values[temporary], last_types[temporary]);
        }
        // Last, since a conversion also has an array's inner bounds.
        for (tree call : array_calls)
            note_holder(call, type_of_new(function, call));
        holders.each_typed_call([](tree call, tree type) { tag_call(call, type); });
    }

private:
    void search(tree code)
    {
        auto visit_place = [](tree *place, int *descends, void *finder) -> tree {
            *descends = static_cast<AllocationFinder *>(finder)->visit(*place);
            return NULL_TREE;
        };
        walk_tree(&code, visit_place, this, &visited);
    }

    // Returns whether its parts are still to be searched.
    bool visit(tree code)
    {
        switch (TREE_CODE(code)) {
        case BIND_EXPR: // or the variables' initial values would come first
            search(BIND_EXPR_BODY(code));
            return false;
        case DECL_EXPR:
            if (VAR_P(DECL_EXPR_DECL(code)))
                visit_assignment(DECL_EXPR_DECL(code), DECL_INITIAL(DECL_EXPR_DECL(code)));
            return false;
        case INIT_EXPR:
        case MODIFY_EXPR:
            visit_assignment(TREE_OPERAND(code, 0), TREE_OPERAND(code, 1));
            return true;
        case TARGET_EXPR:
            if (is_void_pointer(TREE_TYPE(code)))
                initial_values[TARGET_EXPR_SLOT(code)] = TARGET_EXPR_INITIAL(code);
            return true;
        case NOP_EXPR:
        case CONVERT_EXPR:
            search(TREE_OPERAND(code, 0));
            note_holder(TREE_OPERAND(code, 0), pointee_of(TREE_TYPE(code)));
            return false;
        case CALL_EXPR:
            visit_call(code);
            return true;
        default:
            return !TYPE_P(code);
        }
    }

    void visit_assignment(tree target, tree value)
    {
        search(value);
        target = without_wrappers(target);
        if (is_untyped_local(target)) {
            each_source(value, [&](tree source) {
                if (TREE_CODE(source) == CALL_EXPR)
                    holders.assigned(target, source);
            });
        } else if (TREE_CODE(target) == RESULT_DECL && is_wrapper) {
            auto note = [](tree *part, int *, void *finder) -> tree {
                static_cast<AllocationFinder *>(finder)->holders.returned(*part);
                return NULL_TREE;
            };
            walk_tree_without_duplicates(&value, note, this);
        }
    }

    void visit_call(tree call)
    {
        tree callee = callee_of(call);
        if (is_array_new(call))
            array_calls.push_back(call);
        else
            note_holder(call, type_of_new(function, call));
        if (callee && DECL_IS_MALLOC(callee) && pointee_of(TREE_TYPE(call)))
            tag_call(call, pointee_of(TREE_TYPE(call)));
        if (callee && !is_wrapper && call_expr_nargs(call) > 0 &&
            announces_block(name_of(callee))) {
            tree type = pointee_of(TREE_TYPE(without_wrappers(CALL_EXPR_ARG(call, 0))));
            if (type && !is_character(type))
                tag_call(call, type);
        }
        if (!stores_block(callee) || call_expr_nargs(call) == 0)
            return;
        tree address = without_wrappers(CALL_EXPR_ARG(call, 0));
        tree target =
            TREE_CODE(address) == ADDR_EXPR ? without_wrappers(TREE_OPERAND(address, 0)) : address;
        if (tree type = pointee_of(pointee_of(TREE_TYPE(address))))
            tag_call(call, type);
        else if (is_untyped_local(target))
            holders.assigned(target, call);
    }

    // `new` keeps its block in a temporary, and the last conversion of that gives its value.
    void note_holder(tree value, tree type)
    {
        if (!type)
            return;
        each_source(value, [&](tree source) {
            if (TREE_CODE(source) == CALL_EXPR)
                tag_call(source, type, is_array_new(source));
            else if (!initial_values.count(source))
                holders.converted(source, TYPE_MAIN_VARIANT(type), is_character(type));
            else if (last_types.insert_or_assign(source, type).second)
                converted_temporaries.push_back(source);
        });
    }

    static bool is_character(tree type)
    {
        return TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) == BITS_PER_UNIT;
    }

    tree function;
    bool is_wrapper;
    hash_set<tree> visited;
    UntypedHolders<tree, tree, tree> holders;
    std::map<tree, tree> initial_values, last_types;
    std::vector<tree> array_calls;
    std::vector<tree> converted_temporaries; // in an order that addresses do not change
};

void tag_function(void *function, void *)
{
    AllocationFinder(static_cast<tree>(function)).tag_calls();
    // C++ may have kept a copy of a call as it was.
    if (clear_fold_cache)
        clear_fold_cache();
}

tree (*convert_for_target)(tree type, tree value);

// The C front end drops a cast at once if the value goes on to a `void *`.
tree see_conversion(tree type, tree value)
{
    if (pointee_of(type) && TREE_CODE(value) == CALL_EXPR && is_void_pointer(TREE_TYPE(value)) &&
        may_allocate(value))
        tag_call(value, pointee_of(type));
    return convert_for_target(type, value);
}

} // namespace

void tag_allocations_while_parsing(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, tag_function, nullptr);
    if ((lang_hooks.option_lang_mask() & (CL_C | CL_CXX)) == CL_C)
        convert_for_target = std::exchange(targetm.convert_to_type, see_conversion);
    else
        verify_for_target = std::exchange(targetm.verify_type_context, see_new);
}

bool is_allocator(tree callee)
{
    // realloc counts as a wrapper, since GCC drops its tag when it makes a malloc of it.
    static const std::set<std::string> names = {"malloc",         "calloc",   "valloc",
                                                "pvalloc",        "memalign", "aligned_alloc",
                                                "posix_memalign", "strdup",   "strndup"};
    if (!callee || !TREE_PUBLIC(callee))
        return false;
    std::string symbol = linkage_name(callee);
    return names.count(symbol) || is_replaceable_new(symbol);
}

std::optional<Tag> tag_of_function_type(tree type)
{
    tree attribute = type ? lookup_attribute(tag_attribute, TYPE_ATTRIBUTES(type)) : NULL_TREE;
    if (!attribute)
        return std::nullopt;
    tree values = TREE_VALUE(attribute);
    return Tag{TREE_VALUE(values), TREE_CHAIN(values) != NULL_TREE};
}

tree with_tag(tree function_type, const Tag &tag)
{
    tree more = tag.is_likely ? build_tree_list(NULL_TREE, integer_one_node) : NULL_TREE;
    tree tagged = build_variant_type_copy(function_type);
    TYPE_ATTRIBUTES(tagged) =
        tree_cons(get_identifier(tag_attribute), tree_cons(NULL_TREE, tag.name, more),
                  TYPE_ATTRIBUTES(tagged));
    return tagged;
}

tree without_tag(tree function_type)
{
    tree plain = build_variant_type_copy(function_type);
    TYPE_ATTRIBUTES(plain) = TREE_CHAIN(TYPE_ATTRIBUTES(plain));
    return plain;
}

} // namespace profpass
