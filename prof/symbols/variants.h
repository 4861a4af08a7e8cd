/* The variants of C++ constructors and destructors, by their linkage names. */
#ifndef PROF_SYMBOLS_VARIANTS_H
#define PROF_SYMBOLS_VARIANTS_H

#include "base/pool.h"
#include "symbols/location.h"

/* LAYER_BODY for any other name. */
enum layer variant_layer(const char *name);

/* The name of the base variant, C2 or D2, which stands for all; any other name as it is. */
const char *variant_base_name(struct pool *strings, const char *name);

#endif
