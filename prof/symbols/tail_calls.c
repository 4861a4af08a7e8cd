#include "symbols/tail_calls.h"

#include "symbols/branches.h"
#include "symbols/image.h"

#include <string.h>

/* How many routines the search for one route may visit. */
enum { STOP_LIMIT = 64 };

struct tail_calls {
    struct profile *profile;
    struct images *images;
    LIST(struct route) routes;
    struct map route_index; /* location, callee -> index + 1 */
};

/* A routine of some module; none if `routine` is 0. */
struct place {
    struct image *image;
    uint32_t routine;
};

struct stop {
    struct place place;
    size_t previous; /* the index of the stop that jumps here */
    unsigned distance;
    bool ambiguous; /* another way here is as short */
};

struct search {
    struct tail_calls *calls;
    struct departure departure;
    struct stop stops[STOP_LIMIT];
    size_t count;
};

struct tail_calls *tail_calls_create(struct profile *profile, struct images *images)
{
    struct tail_calls *calls = allocate(1, sizeof *calls);
    calls->profile = profile;
    calls->images = images;
    return calls;
}

void tail_calls_free(struct tail_calls *calls)
{
    for (size_t i = 0; i < calls->routes.count; i++)
        free(calls->routes.items[i].chain.items);
    free(calls->routes.items);
    map_free(&calls->route_index);
    free(calls);
}

static const struct routine *routine_at(struct place place)
{
    return binary_routine(place.image->binary, place.routine);
}

static struct place find_export(const struct search *search, uint32_t module, const char *name)
{
    struct image *image = images_image(search->calls->images, module);
    struct place place = {image, image->binary ? binary_find_export(image->binary, name) : 0};
    return place.routine && !image_is_runtime(image, place.routine) ? place
                                                                    : (struct place){image, 0};
}

/* Where several modules define a name, the callee's own is the likeliest to have been chosen. */
static struct place follow(const struct search *search, struct image *image, struct branch branch)
{
    if (!branch.symbol)
        return (struct place){image, branch.routine};
    struct place place = find_export(search, search->departure.callee_module, branch.symbol);
    size_t module_count = search->calls->profile->modules.count;
    for (uint32_t module = 1; !place.routine && module < module_count; module++)
        place = find_export(search, module, branch.symbol);
    return place;
}

/* A library may keep several versions of a function, which differ in nothing but their rows. */
static bool is_callee(const struct search *search, struct place place)
{
    const struct profile *profile = search->calls->profile;
    uint32_t row = image_routine_row(place.image, place.routine);
    const struct function_key *found = &profile_function(profile, row)->key;
    const struct function_key *wanted = &profile_function(profile, search->departure.callee)->key;
    return row == search->departure.callee ||
           (found->name == wanted->name && !((found->flags | wanted->flags) & FUNCTION_STATIC));
}

/* Not the runtime, a retpoline, the cold part of a function, or the resolver of one of the user's
 * indirect functions. In libc, a resolver bears the only name by which its function is known. */
static bool is_source_function(struct place place)
{
    static const char *const others[] = {"__x86_indirect_thunk", "__x86_return_thunk",
                                         "__llvm_retpoline", ".cold"};
    if (!place.routine || image_is_runtime(place.image, place.routine))
        return false;
    const struct routine *routine = routine_at(place);
    const struct symbol *symbol = binary_symbol(place.image->binary, routine);
    for (size_t i = 0; symbol && i < COUNT_OF(others); i++)
        if (strstr(symbol->name, others[i]))
            return false;
    return !routine->is_resolver || !routine->record;
}

static bool same_place(struct place left, struct place right)
{
    return left.image == right.image && left.routine == right.routine;
}

static void add_stop(struct search *search, struct place place, size_t previous)
{
    const struct stop *from = &search->stops[previous];
    for (size_t i = 0; i < search->count; i++) {
        struct stop *known = &search->stops[i];
        if (!same_place(known->place, place))
            continue;
        known->ambiguous |= known->distance == from->distance + 1 && known->previous != previous;
        return;
    }
    if (search->count < STOP_LIMIT)
        search->stops[search->count++] = (struct stop){place, previous, from->distance + 1, false};
}

static void add_next_stops(struct search *search, size_t index)
{
    struct place from = search->stops[index].place;
    branch_list jumps = {0};
    find_tail_jumps(from.image->binary, from.routine, &jumps);
    for (size_t i = 0; i < jumps.count; i++) {
        struct place place = follow(search, from.image, jumps.items[i]);
        if (is_source_function(place))
            add_stop(search, place, index);
    }
    free(jumps.items);
}

/* Breadth first. The index of the callee's stop, or 0 unless exactly one way is the shortest. */
static size_t find_way(struct search *search)
{
    size_t last = 0;
    while (last < search->count && !is_callee(search, search->stops[last].place))
        add_next_stops(search, last++);
    if (last == search->count)
        return 0;
    for (size_t stop = last; stop; stop = search->stops[stop].previous)
        if (search->stops[stop].ambiguous)
            return 0;
    return last;
}

/* Cuts the chain, from `first` on, to what it has in common with another. */
static void keep_common_frames(frame_chain *chain, size_t first, const frame_chain *other)
{
    size_t common = 0;
    for (; first + common < chain->count && common < other->count; common++) {
        struct source_frame *frame = &chain->items[first + common];
        if (frame->function != other->items[common].function)
            break;
        if (frame->line != other->items[common].line)
            frame->line = 0;
    }
    chain->count = first + common;
}

/* Adds the functions that are sure to have been running when `from` jumped to `to`. */
static void add_hop(const struct search *search, frame_chain *chain, struct place from,
                    struct place to)
{
    size_t first = chain->count;
    branch_list jumps = {0};
    find_tail_jumps(from.image->binary, from.routine, &jumps);
    for (size_t i = 0; i < jumps.count; i++) {
        if (!same_place(follow(search, from.image, jumps.items[i]), to))
            continue;
        const frame_chain *there =
            &images_locate(search->calls->images, from.image->module, jumps.items[i].address)
                 ->chain;
        if (chain->count > first)
            keep_common_frames(chain, first, there);
        else
            for (size_t j = 0; j < there->count; j++)
                *LIST_APPEND(chain) = there->items[j];
    }
    free(jumps.items);
}

static void add_way(const struct search *search, frame_chain *chain, size_t last)
{
    const struct stop *stop = &search->stops[last];
    if (stop->previous)
        add_way(search, chain, stop->previous);
    add_hop(search, chain, search->stops[stop->previous].place, stop->place);
}

static struct route route_from(struct search *search, struct place entered)
{
    struct route route = {.layer = LAYER_BODY};
    struct source_frame first = image_routine_frame(entered.image, entered.routine);
    if (!search->departure.callee) {
        if (routine_at(entered)->record)
            *LIST_APPEND(&route.chain) = first;
        return route;
    }
    if (is_callee(search, entered))
        return (struct route){.layer = first.layer};
    search->stops[search->count++] = (struct stop){.place = entered};
    size_t last = find_way(search);
    if (last)
        add_way(search, &route.chain, last);
    else
        *LIST_APPEND(&route.chain) = first;
    return route;
}

/* Towards their end, these bear the return address of another call, such as that of setjmp. */
static bool switches_stacks(const struct function *function)
{
    const char *name = function->key.name;
    return name && (strcmp(name, "setcontext") == 0 || strcmp(name, "__longjmp") == 0 ||
                    strcmp(name, "____longjmp_chk") == 0);
}

static struct route find_route(struct tail_calls *calls, struct departure departure)
{
    const struct location *location = departure.location;
    struct image *image = images_image(calls->images, location->module);
    if (!image->binary || switches_stacks(profile_function(calls->profile, departure.callee)))
        return (struct route){.layer = LAYER_BODY};
    struct search search = {.calls = calls, .departure = departure};
    struct branch branch = departure.is_jump ? branch_of_jump(image->binary, location->address)
                                             : branch_of_call(image->binary, location->address + 1);
    struct place entered = follow(&search, image, branch);
    if (!is_source_function(entered))
        return (struct route){.layer = LAYER_BODY};
    return route_from(&search, entered);
}

const struct route *tail_calls_route(struct tail_calls *calls, struct departure departure)
{
    uint32_t *known = map_at(&calls->route_index, (uintptr_t)departure.location, departure.callee);
    if (!*known) {
        struct route route = find_route(calls, departure);
        *LIST_APPEND(&calls->routes) = route;
        *known = (uint32_t)calls->routes.count;
    }
    return &calls->routes.items[*known - 1];
}
