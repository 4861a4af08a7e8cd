/* Adds the records of one profile to the model, translating the file's numbers to the model's. */
#ifndef PROF_READ_RECORDS_H
#define PROF_READ_RECORDS_H

#include "base/cursor.h"
#include "base/message.h"
#include "model/profile.h"
#include "symbols/images.h"

/* The longest name, path or type that a profile may hold. */
enum { STRING_SIZE_LIMIT = 1 << 20 };

struct reading {
    struct profile *profile;
    struct images *images;
    const char *path;
    uint32_t last_type;
    bool has_process;
    bool has_data;
    int64_t unsampled_time; /* in user mode, by the runtime's own account */
    struct map modules;     /* number -> module */
    struct map scopes;      /* file name -> the first module that has it */
    struct map functions;   /* module number, index -> function */
    struct map owners;      /* module number, index of a mark -> its owner's index + 1 */
    struct map threads;     /* number -> index + 1 in profile.threads */
    LIST(uint32_t) nodes;   /* node + 1, by number - 1, while the numbers have no gaps */
    struct map other_nodes; /* number -> node + 1 */
};

bool is_profile_chunk(uint32_t type);
bool read_record(struct reading *reading, uint32_t type, struct cursor *record,
                 struct error *error);
bool reading_fills_tree(const struct reading *reading);
void reading_free(struct reading *reading);

#endif
