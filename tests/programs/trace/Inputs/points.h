#include <proftrace.h>

inline void shared_inline(int value)
{
    PROFTRACE(header, 2, event, "inline %d", value);
}

template <class Value> [[gnu::noinline]] void shared_template(Value value)
{
    PROFTRACE(header, 2, event, "template %d", (int)value);
}

void other_unit();
