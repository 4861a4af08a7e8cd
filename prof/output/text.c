#include "output/text.h"

bool write_text(const struct report *report, const struct output *output, struct error *error)
{
    (void)error;
    write_flat_text(report, output);
    return true;
}
