#include "analysis/match.h"
#include "annotate/listing.h"
#include "command/extension.h"

static const char *pattern;
static const char *source_directory;
static bool as_json;

typedef LIST(struct listing) listing_list;

static int compare_heaviest_first(const void *left_item, const void *right_item)
{
    const struct listing *left = left_item;
    const struct listing *right = right_item;
    return left->time != right->time ? COMPARE(right->time, left->time)
                                     : COMPARE(left->function, right->function);
}

/* A mark is shown in the function that holds it. */
static listing_list build_listings(const struct profile *profile, bool *matched)
{
    for (uint32_t function = 1; function < profile->functions.count; function++) {
        uint32_t owner = profile_function(profile, function)->owner;
        if (matched[function] && owner) {
            matched[function] = false;
            matched[owner] = true;
        }
    }
    listing_list listings = {0};
    for (uint32_t function = 1; function < profile->functions.count; function++)
        if (matched[function])
            listing_build(LIST_APPEND(&listings), profile, function, source_directory);
    LIST_SORT(&listings, compare_heaviest_first);
    return listings;
}

static bool write_annotated(const struct report *flat, const struct output *output,
                            struct error *error)
{
    struct profile *profile = flat->profile;
    bool *matched = match_functions(profile, pattern, error);
    if (!matched)
        return false;
    listing_list listings = build_listings(profile, matched);

    struct report neighbours = *flat;
    graph_of_profile(&neighbours.graph, profile, matched, 0);
    (as_json ? write_listings_json : write_listings_text)(listings.items, listings.count,
                                                          &neighbours, output);
    graph_free(&neighbours.graph);
    for (size_t i = 0; i < listings.count; i++)
        listing_free(&listings.items[i]);
    free(listings.items);
    free(matched);
    return true;
}

static enum status annotate(struct request *request)
{
    static const struct output_format format = {"annotated",
                                                VIEW_FLAT,
                                                VIEW_FLAT,
                                                .needs_samples = true,
                                                .needs_tree = true,
                                                .needs_all_functions = true,
                                                .write = write_annotated};
    if (request->query.view || request->query.steps.count || request->query.unit != UNIT_TIME)
        return usage_error("--annotate is a view of its own, and goes with no other");
    as_json = request->format->write == write_json;
    if (!as_json && request->format->write != write_text)
        return usage_error("--annotate can be written as text or json");
    request->format = &format;
    request->scope_letter = 'g';
    return run_report(request);
}

static bool set_pattern(struct request *request, const struct option_entry *option,
                        const char *argument, struct error *error)
{
    (void)option, (void)error;
    pattern = argument;
    request->command = annotate;
    return true;
}

static bool set_source_directory(struct request *request, const struct option_entry *option,
                                 const char *argument, struct error *error)
{
    (void)request, (void)option, (void)error;
    source_directory = argument;
    return true;
}

static const struct option_entry options[] = {
    {.name = "annotate",
     .argument = "F",
     .help = "F's source with time per line, and its callers and callees",
     .apply = set_pattern},
    {.name = "source-dir",
     .argument = "DIR",
     .help = "look here for sources that have moved",
     .apply = set_source_directory},
    {0},
};

PROF_EXTENSION(annotate, .heading = "Source lines", .rank = 35, .options = options);
