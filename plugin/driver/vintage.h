/* Refuses to mix objects from different versions of profpass. They would link, since each version's
 * symbols have names of their own, but the runtime would misread their tables. */
#ifndef PROF_DRIVER_VINTAGE_H
#define PROF_DRIVER_VINTAGE_H

#include "driver/request.h"

/* Call after the link: only the product shows which members of which archives were used. If it
 * holds code for another ABI, removes it and ends profcc. */
void vintage_check_product(const struct request *request);

#endif
