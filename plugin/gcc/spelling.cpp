#include "gcc/spelling.h"

namespace profpass {
namespace {

std::string spell_around(tree type, const std::string &declarator);
std::string spell_scoped(tree entity);

std::string tag_of(tree type)
{
    tree name = TYPE_NAME(TYPE_MAIN_VARIANT(type));
    if (name && DECL_P(name))
        name = DECL_NAME(name);
    if (name && !IDENTIFIER_ANON_P(name))
        return IDENTIFIER_POINTER(name);
    if (name && TREE_PROTECTED(name)) // the C++ front end calls this IDENTIFIER_LAMBDA_P
        return "{lambda}";
    // In C, only the typedef knows the name of an untagged type.
    std::string alias = "{unnamed type}";
    for (; type && typedef_variant_p(type); type = DECL_ORIGINAL_TYPE(TYPE_NAME(type)))
        alias = name_of(TYPE_NAME(type));
    return alias;
}

// Null at the outermost scope.
tree scope_of(tree entity)
{
    tree scope = TYPE_P(entity) ? TYPE_CONTEXT(TYPE_MAIN_VARIANT(entity)) : DECL_CONTEXT(entity);
    if (!scope || TREE_CODE(scope) == TRANSLATION_UNIT_DECL || TREE_CODE(scope) == BLOCK)
        return NULL_TREE;
    return TREE_CODE(scope) == NAMESPACE_DECL && name_of(scope) == "::" ? NULL_TREE : scope;
}

std::string plain_name(tree entity)
{
    if (TYPE_P(entity))
        return tag_of(entity);
    std::string name = name_of(entity);
    if (TREE_CODE(entity) != FUNCTION_DECL)
        return name.empty() ? "(anonymous namespace)" : name;
    if (DECL_CXX_CONSTRUCTOR_P(entity))
        return tag_of(DECL_CONTEXT(entity));
    if (DECL_CXX_DESTRUCTOR_P(entity))
        return "~" + tag_of(DECL_CONTEXT(entity));
    if (name == "__conv_op ")
        return "operator " + spell_type(TREE_TYPE(TREE_TYPE(entity)));
    if (starts_with(name, "operator new []") || starts_with(name, "operator delete []"))
        name.erase(name.rfind(' '), 1);
    return name;
}

std::string spell_builtin(tree type)
{
    static const std::map<std::string, std::string> shorter = {
        {"short int", "short"},
        {"short unsigned int", "unsigned short"},
        {"long int", "long"},
        {"long unsigned int", "unsigned long"},
        {"long long int", "long long"},
        {"long long unsigned int", "unsigned long long"},
        {"__int128 unsigned", "unsigned __int128"},
    };
    std::string name = tag_of(type);
    auto found = shorter.find(name);
    return found == shorter.end() ? name : found->second;
}

// The C++ front end calls this NON_DEFAULT_TEMPLATE_ARGS_COUNT.
int count_without_defaults(tree arguments)
{
    tree count = TREE_CHAIN(arguments);
    return count && tree_fits_shwi_p(count) ? tree_to_shwi(count) : TREE_VEC_LENGTH(arguments);
}

// The C++ front end calls this DECL_NAMESPACE_INLINE_P.
bool is_inline_namespace(tree scope)
{
    return TREE_CODE(scope) == NAMESPACE_DECL && TREE_LANG_FLAG_0(scope);
}

std::string in_scope(tree scope, const std::string &name)
{
    while (scope && is_inline_namespace(scope))
        scope = scope_of(scope);
    if (!scope || !lang_GNU_CXX() || TREE_CODE(scope) == FUNCTION_DECL)
        return name;
    return spell_scoped(scope) + "::" + name;
}

// The enumerator that has this value, or else the number.
std::string spell_integer(tree value)
{
    tree type = TYPE_MAIN_VARIANT(TREE_TYPE(value));
    if (TREE_CODE(type) == BOOLEAN_TYPE)
        return integer_zerop(value) ? "false" : "true";
    tree enumerators = TREE_CODE(type) == ENUMERAL_TYPE ? TYPE_VALUES(type) : NULL_TREE;
    for (tree link = enumerators; link; link = TREE_CHAIN(link)) {
        tree enumerator = TREE_VALUE(link);
        if (TREE_CODE(enumerator) == CONST_DECL &&
            tree_int_cst_equal(DECL_INITIAL(enumerator), value))
            return in_scope(ENUM_IS_SCOPED(type) ? type : scope_of(type), name_of(enumerator));
    }
    return tree_fits_shwi_p(value) ? std::to_string(tree_to_shwi(value))
                                   : std::to_string(TREE_INT_CST_LOW(value));
}

void spell_arguments(tree arguments, std::string &list)
{
    for (int i = 0; i < count_without_defaults(arguments); i++) {
        tree argument = TREE_VEC_ELT(arguments, i);
        if (tree pack = lang_hooks.types.get_argument_pack_elems(argument)) {
            spell_arguments(pack, list);
            continue;
        }
        list += list.empty() ? "" : ", ";
        if (TYPE_P(argument))
            list += spell_around(argument, "");
        else if (DECL_P(argument))
            list += spell_function(argument);
        else
            list += TREE_CODE(argument) == INTEGER_CST ? spell_integer(argument) : "?";
    }
}

std::string spell_scoped(tree entity)
{
    std::string name = plain_name(entity);
    tree type = TYPE_P(entity) ? TYPE_MAIN_VARIANT(entity) : NULL_TREE;
    if (type && lang_hooks.get_innermost_generic_parms(type)) {
        std::string list;
        spell_arguments(lang_hooks.get_innermost_generic_args(type), list);
        name += "<" + list + ">";
    }
    return in_scope(scope_of(entity), name);
}

std::string spell_qualifiers(tree type)
{
    std::string words = TYPE_READONLY(type) ? "const" : "";
    if (TYPE_VOLATILE(type))
        words += words.empty() ? "volatile" : " volatile";
    return words;
}

std::string join_words(const std::string &first, const std::string &second)
{
    return first.empty() || second.empty() || second[0] == '[' ? first + second
                                                               : first + " " + second;
}

std::string spell_parameters(tree type)
{
    std::string list;
    for (tree link = TYPE_ARG_TYPES(type); link && !VOID_TYPE_P(TREE_VALUE(link));
         link = TREE_CHAIN(link))
        list += (list.empty() ? "" : ", ") + spell_around(TREE_VALUE(link), "");
    return "(" + list + ")";
}

std::string spell_extent(tree type)
{
    tree last = TYPE_DOMAIN(type) ? TYPE_MAX_VALUE(TYPE_DOMAIN(type)) : NULL_TREE;
    return last && tree_fits_uhwi_p(last) ? "[" + std::to_string(tree_to_uhwi(last) + 1) + "]"
                                          : "[]";
}

// As C declares things: from the inside out.
std::string spell_around(tree type, const std::string &declarator)
{
    tree inner = TREE_TYPE(type);
    if (POINTER_TYPE_P(type)) {
        const char *sign = TREE_CODE(type) == POINTER_TYPE ? "*"
                           : TYPE_REF_IS_RVALUE(type)      ? "&&"
                                                           : "&";
        std::string pointer = sign + join_words(spell_qualifiers(type), declarator);
        bool binds_tighter = TREE_CODE(inner) == ARRAY_TYPE || FUNC_OR_METHOD_TYPE_P(inner);
        return spell_around(inner, binds_tighter ? "(" + pointer + ")" : pointer);
    }
    if (TREE_CODE(type) == ARRAY_TYPE)
        return spell_around(inner, declarator + spell_extent(type));
    if (FUNC_OR_METHOD_TYPE_P(type))
        return spell_around(inner, declarator + spell_parameters(type));
    bool is_tagged = RECORD_OR_UNION_TYPE_P(type) || TREE_CODE(type) == ENUMERAL_TYPE;
    std::string name = is_tagged ? spell_scoped(type) : spell_builtin(type);
    return join_words(join_words(spell_qualifiers(type), name), declarator);
}

} // namespace

std::string spell_function(tree declaration)
{
    std::string name = plain_name(declaration);
    for (tree scope = scope_of(declaration); scope; scope = scope_of(scope))
        name.insert(0, plain_name(scope) + "::");
    return name;
}

std::string spell_type(tree type)
{
    return spell_around(build_qualified_type(type, TYPE_UNQUALIFIED), "");
}

} // namespace profpass
