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

Source source_of_function(tree declaration)
{
    location_t location = DECL_SOURCE_LOCATION(declaration);
    bool repeated = DECL_COMDAT(declaration) || DECL_EXTERNAL(declaration) ||
                    DECL_DECLARED_INLINE_P(declaration) || !is_in_main_file(location);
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

std::vector<Source> read_description(tree description)
{
    std::string text = text_of(description);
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

} // namespace profpass
