#include "symbols/debug_info.h"

#include "base/memory.h"
#include "base/search.h"
#include "symbols/dwarf_file.h"
#include "symbols/line_table.h"

#include <dwarf.h>

enum { NESTING_LIMIT = 1024 };

struct span {
    uint64_t start;
    uint64_t end;
    uint32_t item;      /* index + 1 of a unit, a function or an inlined copy */
    uint32_t enclosing; /* index + 1 of the closest earlier span that reaches past `start` */
};

typedef LIST(struct span) span_list;

/* The inlined copies below one entry, which are read when first needed. */
struct scope {
    Dwarf_Die die;
    bool indexed;
    LIST(struct inlined) copies;
    span_list spans;
};

struct unit {
    Dwarf_Die die;
    bool indexed;
    LIST(struct scope) functions; /* those outside any other function */
    span_list spans;
    struct scope whole; /* for the code of the rest; its entry differs under -gsplit-dwarf */
    const char *lack;   /* why that entry was not found, or NULL */
    bool has_lines;
    struct line_table lines;
};

struct debug_info {
    struct dwarf_file file;
    LIST(struct unit) units;
    span_list spans;
};

static void add_spans(span_list *spans, Dwarf_Die *die, size_t item)
{
    Dwarf_Addr base;
    Dwarf_Addr start;
    Dwarf_Addr end;
    /* Linkers move the ranges of discarded code to address 0. */
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;)
        if (start && start < end)
            *LIST_APPEND(spans) = (struct span){.start = start, .end = end, .item = (uint32_t)item};
}

/* Inner copies are numbered after outer ones, so they sort after them. */
static int compare_spans(const void *left_item, const void *right_item)
{
    const struct span *left = left_item;
    const struct span *right = right_item;
    if (left->start != right->start)
        return COMPARE(left->start, right->start);
    return COMPARE(left->item, right->item);
}

static uint32_t span_reaching(const span_list *spans, uint32_t last, uint64_t address)
{
    while (last && spans->items[last - 1].end <= address)
        last = spans->items[last - 1].enclosing;
    return last;
}

static void index_spans(span_list *spans)
{
    LIST_SORT(spans, compare_spans);
    for (uint32_t i = 0; i < spans->count; i++)
        spans->items[i].enclosing = span_reaching(spans, i, spans->items[i].start);
}

static uint32_t innermost_item(const span_list *spans, uint64_t address)
{
    size_t low = count_up_to(spans->items, spans->count, sizeof(struct span), address);
    uint32_t span = span_reaching(spans, (uint32_t)low, address);
    return span ? spans->items[span - 1].item : 0;
}

/* Clang writes no .debug_aranges, so the units' own ranges are indexed instead. */
struct debug_info *debug_info_open(const struct elf_file *file)
{
    struct dwarf_file opened;
    if (!dwarf_file_open(&opened, file))
        return NULL;
    struct debug_info *info = allocate(1, sizeof *info);
    info->file = opened;
    Dwarf_Die die;
    uint8_t type;
    for (Dwarf_CU *unit = NULL;
         dwarf_get_units(opened.view.dwarf, unit, &unit, NULL, &type, &die, NULL) == 0;) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        *LIST_APPEND(&info->units) = (struct unit){.die = die, .whole.die = die};
        add_spans(&info->spans, &die, info->units.count);
    }
    index_spans(&info->spans);
    return info;
}

static void free_scope(struct scope *scope)
{
    free(scope->copies.items);
    free(scope->spans.items);
}

static void free_unit(struct unit *unit)
{
    for (size_t i = 0; i < unit->functions.count; i++)
        free_scope(&unit->functions.items[i]);
    free(unit->functions.items);
    free(unit->spans.items);
    free_scope(&unit->whole);
    line_table_free(&unit->lines);
}

void debug_info_close(struct debug_info *info)
{
    if (!info)
        return;
    for (size_t i = 0; i < info->units.count; i++)
        free_unit(&info->units.items[i]);
    free(info->units.items);
    free(info->spans.items);
    dwarf_file_close(&info->file);
    free(info);
}

/* Types matter only inside functions, where GCC puts the code of lambdas and local classes. */
static bool may_hold_code(int tag, bool inside_function)
{
    switch (tag) {
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_subprogram:
    case DW_TAG_lexical_block:
    case DW_TAG_inlined_subroutine:
        return true;
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
        return inside_function;
    default:
        return false;
    }
}

struct level {
    Dwarf_Die die;
    uint32_t copy; /* that the entries of this level are in */
    bool inside_function;
};

/* Notes an entry, changes `inner` to suit its children, and gives whether they are worth a visit.
 */
typedef bool visitor(void *target, Dwarf_Die *die, struct level *inner);

static void visit_below(Dwarf_Die *top, visitor *visit, void *target)
{
    struct level levels[NESTING_LIMIT + 1];
    levels[0] = (struct level){.inside_function = dwarf_tag(top) == DW_TAG_subprogram};
    size_t depth = dwarf_child(top, &levels[0].die) == 0;
    while (depth) {
        Dwarf_Die *die = &levels[depth - 1].die;
        levels[depth] = levels[depth - 1];
        if (visit(target, die, &levels[depth]) && depth < NESTING_LIMIT &&
            dwarf_child(die, &levels[depth].die) == 0) {
            depth++;
            continue;
        }
        while (depth && dwarf_siblingof(&levels[depth - 1].die, &levels[depth - 1].die) != 0)
            depth--;
    }
}

static bool note_copy(void *target, Dwarf_Die *die, struct level *inner)
{
    struct scope *scope = target;
    int tag = dwarf_tag(die);
    if (tag == DW_TAG_subprogram) {
        inner->inside_function = true;
        inner->copy = 0;
    } else if (tag == DW_TAG_inlined_subroutine) {
        *LIST_APPEND(&scope->copies) = (struct inlined){*die, inner->copy};
        inner->copy = (uint32_t)scope->copies.count;
        add_spans(&scope->spans, die, inner->copy);
    }
    return may_hold_code(tag, inner->inside_function);
}

static bool note_function(void *target, Dwarf_Die *die, struct level *inner)
{
    (void)inner;
    struct unit *unit = target;
    int tag = dwarf_tag(die);
    if (tag != DW_TAG_subprogram)
        return may_hold_code(tag, false);
    size_t known = unit->spans.count;
    add_spans(&unit->spans, die, unit->functions.count + 1);
    if (unit->spans.count > known)
        LIST_APPEND(&unit->functions)->die = *die;
    return false;
}

static void index_unit(struct debug_info *info, struct unit *unit)
{
    unit->indexed = true;
    uint8_t type;
    if (dwarf_cu_info(unit->die.cu, NULL, &type, NULL, NULL, NULL, NULL, NULL) == 0 &&
        type == DW_UT_skeleton) {
        Dwarf_Die split;
        const char *lack = dwarf_file_find_split(&info->file, &unit->die, &split);
        unit->whole.die = lack ? unit->die : split;
        /* Clang can leave the inlined copies in the skeleton too. */
        unit->lack = dwarf_haschildren(&unit->die) > 0 ? NULL : lack;
    }
    visit_below(&unit->whole.die, note_function, unit);
    index_spans(&unit->spans);
}

static const struct scope *find_scope(struct unit *unit, uint64_t address)
{
    uint32_t function = innermost_item(&unit->spans, address);
    struct scope *scope = function ? &unit->functions.items[function - 1] : &unit->whole;
    if (!scope->indexed) {
        scope->indexed = true;
        visit_below(&scope->die, note_copy, scope);
        index_spans(&scope->spans);
    }
    return scope;
}

static struct unit *find_unit(struct debug_info *info, uint64_t address)
{
    uint32_t unit = info ? innermost_item(&info->spans, address) : 0;
    return unit ? &info->units.items[unit - 1] : NULL;
}

bool debug_info_same_unit(struct debug_info *info, uint64_t address, uint64_t other)
{
    return find_unit(info, address) == find_unit(info, other);
}

const char *debug_info_inlines(struct debug_info *info, uint64_t address, struct inline_walk *walk)
{
    *walk = (struct inline_walk){0};
    struct unit *unit = find_unit(info, address);
    if (!unit)
        return info ? "some of its code has no debug information (profcc adds it, unless -g0)"
                    : "it has no debug information that can be read";
    if (!unit->indexed)
        index_unit(info, unit);
    const struct scope *scope = find_scope(unit, address);
    *walk = (struct inline_walk){scope->copies.items, innermost_item(&scope->spans, address)};
    return unit->lack ? unit->lack : info->file.lack;
}

/* 0 if the entry has none. */
static Dwarf_Word number_attribute(Dwarf_Die die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr_integrate(&die, name, &attribute), &number) == 0 ? number : 0;
}

static const char *file_name_in(Dwarf_Die *unit, Dwarf_Word number)
{
    Dwarf_Files *files;
    size_t count;
    if (dwarf_getsrcfiles(unit, &files, &count) != 0 || number >= count)
        return NULL;
    return dwarf_filesrc(files, number, NULL, NULL);
}

struct position debug_info_position(struct debug_info *info, uint64_t address)
{
    struct unit *unit = find_unit(info, address);
    if (!unit || !dwarf_hasattr(&unit->die, DW_AT_stmt_list))
        return (struct position){0};
    if (!unit->has_lines) {
        unit->has_lines = true;
        struct cursor bytes = info->file.lines;
        cursor_take(&bytes, number_attribute(unit->die, DW_AT_stmt_list));
        line_table_read(&unit->lines, bytes);
    }
    const struct line_row *row = line_table_find(&unit->lines, address);
    if (!row)
        return (struct position){0};
    return (struct position){file_name_in(&unit->die, row->file), row->line};
}

static const char *text_attribute(Dwarf_Die die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(&die, name, &attribute));
}

const char *debug_info_directory(struct debug_info *info, uint64_t address)
{
    struct unit *unit = find_unit(info, address);
    return unit ? text_attribute(unit->die, DW_AT_comp_dir) : NULL;
}

const char *inlined_name(const struct inlined *copy)
{
    return text_attribute(copy->die, DW_AT_name);
}

const char *inlined_linkage_name(const struct inlined *copy)
{
    const char *name = text_attribute(copy->die, DW_AT_linkage_name);
    return name ? name : text_attribute(copy->die, DW_AT_MIPS_linkage_name);
}

/* libdw's dwarf_decl_file refuses file 0, which in DWARF 5 is the main source file. */
static struct position position_of(Dwarf_Die die, unsigned file_name, unsigned line_name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word file;
    Dwarf_Die unit;
    if (dwarf_formudata(dwarf_attr_integrate(&die, file_name, &attribute), &file) != 0 ||
        !dwarf_cu_die(attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL))
        return (struct position){0};
    return (struct position){file_name_in(&unit, file), (uint32_t)number_attribute(die, line_name)};
}

static bool flag_attribute(Dwarf_Die die, unsigned name)
{
    Dwarf_Attribute attribute;
    bool flag;
    return dwarf_formflag(dwarf_attr_integrate(&die, name, &attribute), &flag) == 0 && flag;
}

bool inlined_is_external(const struct inlined *copy)
{
    return flag_attribute(copy->die, DW_AT_external);
}

bool inlined_is_artificial(const struct inlined *copy)
{
    return flag_attribute(copy->die, DW_AT_artificial);
}

bool inlined_is_called_from_its_head(const struct inlined *copy)
{
    Dwarf_Word column = number_attribute(copy->die, DW_AT_decl_column);
    return column && column == number_attribute(copy->die, DW_AT_call_column) &&
           number_attribute(copy->die, DW_AT_decl_line) ==
               number_attribute(copy->die, DW_AT_call_line);
}

struct position inlined_definition(const struct inlined *copy)
{
    return position_of(copy->die, DW_AT_decl_file, DW_AT_decl_line);
}

struct position inlined_call_site(const struct inlined *copy)
{
    return position_of(copy->die, DW_AT_call_file, DW_AT_call_line);
}
