#include "gcc/source.h"

#include "abi/tables.h"
#include "gcc/placeholders.h"
#include "gcc/spelling.h"

namespace profpass {
namespace {

// Removes "." and ".." by their spelling alone: after a prefix map, the file need not exist.
std::string normalise_path(const std::string &path)
{
    std::vector<std::string> parts;
    for (size_t start = 0; start < path.size();) {
        size_t end = std::min(path.find('/', start), path.size());
        std::string part = path.substr(start, end - start);
        start = end + 1;
        if (part == ".." && !parts.empty() && parts.back() != "..")
            parts.pop_back();
        else if (!part.empty() && part != ".")
            parts.push_back(part);
    }
    std::string normal;
    for (const std::string &part : parts)
        normal += "/" + part;
    return IS_ABSOLUTE_PATH(path.c_str()) || normal.empty() ? normal : normal.substr(1);
}

// The path that the debug information gives, so that the two can be matched.
std::string path_of(location_t location)
{
    const char *file = LOCATION_FILE(location);
    if (!file)
        return "";
    std::string path = remap_debug_filename(file);
    if (!IS_ABSOLUTE_PATH(path.c_str()))
        path = remap_debug_filename(get_src_pwd()) + ("/" + path);
    return normalise_path(path);
}

// The variants of a constructor or destructor follow the declaration that they were cloned from.
tree base_variant(tree declaration)
{
    if (!DECL_CXX_CONSTRUCTOR_P(declaration) && !DECL_CXX_DESTRUCTOR_P(declaration))
        return declaration;
    tree origin = DECL_ORIGIN(declaration);
    for (tree variant = DECL_CHAIN(origin); variant && TREE_CODE(variant) == FUNCTION_DECL;
         variant = DECL_CHAIN(variant)) {
        std::string name = name_of(variant);
        if (name == "__ct_base " || name == "__dt_base ")
            return variant;
        if (!starts_with(name, "__ct_") && !starts_with(name, "__dt_"))
            break;
    }
    return declaration;
}

bool is_in_main_file(location_t location)
{
    const char *file = LOCATION_FILE(location);
    return file && main_input_filename && strcmp(file, main_input_filename) == 0;
}

} // namespace

std::string linkage_name(tree declaration)
{
    const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration));
    return name + (*name == '*');
}

bool is_thunk(tree declaration)
{
    std::string linkage = linkage_name(declaration);
    return starts_with(linkage, "_ZTh") || starts_with(linkage, "_ZTv") ||
           starts_with(linkage, "_ZTc");
}

Source source_of_function(tree declaration)
{
    location_t location = DECL_SOURCE_LOCATION(declaration);
    // A definition takes the location of a system header's declaration.
    const function *body = DECL_STRUCT_FUNCTION(declaration);
    if (body && body->function_start_locus && in_system_header_at(location) &&
        !in_system_header_at(body->function_start_locus))
        location = body->function_start_locus;
    bool repeated = DECL_COMDAT(declaration) || DECL_EXTERNAL(declaration) ||
                    DECL_DECLARED_INLINE_P(declaration) || DECL_WEAK(declaration) ||
                    !is_in_main_file(location);
    return {linkage_name(base_variant(declaration)),
            spell_function(declaration),
            path_of(location),
            static_cast<uint32_t>(LOCATION_LINE(location)),
            TREE_PUBLIC(declaration) ? 0U : uint32_t{PROF_FUNCTION_STATIC},
            repeated};
}

Source source_of_mark(const std::string &name, location_t location, bool is_scope,
                      const Source &owner)
{
    return {name,
            name,
            path_of(location),
            static_cast<uint32_t>(LOCATION_LINE(location)),
            PROF_FUNCTION_MARK | (is_scope ? uint32_t{PROF_FUNCTION_SCOPE} : 0U),
            owner.repeated};
}

tree build_description(const std::vector<Source> &sources)
{
    std::string text;
    for (const Source &source : sources)
        for (const std::string &field :
             {source.linkage, source.qualified, source.file, std::to_string(source.line),
              std::to_string(source.flags), std::to_string(source.repeated)})
            text += field + '\0';
    return build_text(text);
}

std::vector<Source> read_description(const std::string &text)
{
    size_t position = 0;
    auto read_text = [&] {
        const char *field = text.c_str() + position;
        position += strlen(field) + 1;
        return field;
    };
    auto read_number = [&] { return static_cast<uint32_t>(strtoul(read_text(), nullptr, 10)); };

    std::vector<Source> sources;
    while (position < text.size())
        sources.push_back({read_text(), read_text(), read_text(), read_number(), read_number(),
                           read_number() != 0});
    return sources;
}

std::vector<Source> read_description(tree description)
{
    return read_description(text_of(description));
}

void locate_call(Call &call, location_t location, tree caller)
{
    expanded_location where = expand_location(location);
    const char *home = DECL_SOURCE_FILE(caller);
    call.line = where.line;
    if (where.file && (!home || strcmp(where.file, home) != 0))
        call.file = path_of(location);
}

// It starts with the empty name that no function has, and each field with its size.
tree build_description(const Call &call)
{
    std::string text(1, '\0');
    for (const std::string &field :
         {call.caller, call.callee, call.callee_name, call.file, std::to_string(call.line)})
        text.append(std::to_string(field.size())).append(":").append(field);
    return build_text(text);
}

std::optional<Call> read_call(const std::string &text)
{
    if (text.front() != '\0')
        return std::nullopt;
    const char *position = text.c_str() + 1;
    auto read_field = [&] {
        char *colon = nullptr;
        size_t size = strtoul(position, &colon, 10);
        position = colon + 1 + size;
        return std::string(colon + 1, size);
    };
    return Call{read_field(), read_field(), read_field(), read_field(),
                static_cast<uint32_t>(strtoul(read_field().c_str(), nullptr, 10))};
}

} // namespace profpass
