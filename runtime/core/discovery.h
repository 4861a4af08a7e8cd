/* Finds images from signal handlers, which cannot ask the dynamic linker for its list. */
#ifndef PROF_CORE_DISCOVERY_H
#define PROF_CORE_DISCOVERY_H

#include "core/image.h"

/* As prof_image_at, but it makes a library known that has been loaded since the last scan, and is
 * not misled by one that was unloaded unseen. It never waits: while another thread holds the lock,
 * a new library is not found. Async-signal-safe, and may run in a probe. */
const struct prof_image *prof_image_find(uintptr_t address);

/* Calls of dlclose under way, during which unknown libraries may vanish at any moment. Changes
 * under the lock. */
extern unsigned prof_images_closing;

#endif
