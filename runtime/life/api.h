/* The table behind prof_module.api. */
#ifndef PROF_LIFE_API_H
#define PROF_LIFE_API_H

#include "abi/module.h"

#define PROF_API_ENUMERATOR(name) PROF_API_##name,
enum prof_api_entry { PROF_API_FUNCTIONS(PROF_API_ENUMERATOR) PROF_API_COUNT };

/* Fills an entry of prof_module.api, which otherwise returns -1. Call it from `start`.
 *
 * Programs hold weak forwarders with the public names, which keep the linker from taking a member
 * of libprofrt.a for those names' sake. So define a public function in the file that provides it.
 */
void prof_api_provide(enum prof_api_entry entry, prof_code function);

void prof_api_start(void);
const prof_code *prof_api_table(void);

#endif
