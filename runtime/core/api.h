/* The table behind prof_module.api. */
#ifndef PROF_CORE_API_H
#define PROF_CORE_API_H

#include "abi/module.h"

void prof_api_start(void);
const prof_code *prof_api_table(void);

#endif
