#include "points.h"

void never_called()
{
    PROFTRACE(unused, 2, event, "never");
}

void other_unit()
{
    shared_inline(3);
    shared_template(4);
}
