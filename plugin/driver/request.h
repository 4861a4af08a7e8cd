/* What a command line asks of the compiler. */
#ifndef PROF_DRIVER_REQUEST_H
#define PROF_DRIVER_REQUEST_H

#include "driver/words.h"

#define REQUEST_OWN_PREFIX "--prof-"

enum product {
    PRODUCT_PROGRAM,
    PRODUCT_LIBRARY,
    PRODUCT_OBJECT, /* -r */
};

struct request {
    struct words arguments;        /* the user's, without those that are profcc's */
    struct words operands;         /* "--" and all after it */
    struct words plugin_arguments; /* such as "probes=all" */
    struct words inputs;

    bool preprocesses;
    bool compiles;
    bool links;

    bool sets_debug_level;
    bool sets_position_independence;
    bool saves_assembly;
    bool embeds_bitcode;
    bool splits_stacks;
    bool wants_help;

    /* These matter only if it links. */
    enum product product;
    const char *output;
    struct words libraries; /* as -l gives them */
    struct words library_directories;
    const char *linker;      /* as -fuse-ld or --ld-path gives it; null for the default */
    const char *cxx_library; /* as -l gives it; null if the command names none */
    bool collects_sections;
    bool is_static;
    bool has_interceptors; /* of a sanitizer, in place of functions of the C library */
    bool omits_libraries;  /* the standard ones */
    bool names_libc;
};

/* The preset options come with the compiler's name; they are heeded but not repeated. */
struct request request_parse(const struct words *preset, const struct words *arguments);

/* Whether the command chooses that linker, such as "gold". */
bool request_names_linker(const struct request *request, const char *name);

#endif
