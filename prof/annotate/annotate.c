#include "annotate/annotate.h"

#include "analysis/match.h"
#include "annotate/listing.h"

typedef LIST(struct listing) listing_list;

static int compare_heaviest_first(const void *left_item, const void *right_item)
{
    const struct listing *left = left_item;
    const struct listing *right = right_item;
    return left->time != right->time ? COMPARE(right->time, left->time)
                                     : COMPARE(left->function, right->function);
}

/* A mark is shown in the function that holds it. */
static listing_list build_listings(const struct profile *profile, bool *matched,
                                   const char *source_directory)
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

static bool write_annotated(const struct report *flat, const struct output *output, bool as_json,
                            struct error *error)
{
    struct profile *profile = flat->profile;
    bool *matched = match_functions(profile, flat->query->focus, error);
    if (!matched)
        return false;
    listing_list listings = build_listings(profile, matched, output->source_directory);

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

bool write_annotated_text(const struct report *report, const struct output *output,
                          struct error *error)
{
    return write_annotated(report, output, false, error);
}

bool write_annotated_json(const struct report *report, const struct output *output,
                          struct error *error)
{
    return write_annotated(report, output, true, error);
}
