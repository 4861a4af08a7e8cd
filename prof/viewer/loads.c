#include "viewer/loads.h"

#include <string.h>
#include <time.h>

enum { KEPT_BYTES = 256 << 20 };

static int64_t next_time(const struct loads *loads)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t time = now.tv_sec * 1000 + now.tv_nsec / 1000000;
    int64_t last = loads->all.count ? loads->all.items[loads->all.count - 1].time : 0;
    return time > last ? time : last + 1;
}

static void drop_oldest(struct loads *loads)
{
    struct load *oldest = &loads->all.items[loads->dropped++];
    loads->size -= strlen(oldest->data);
    free(oldest->data);
    oldest->data = NULL;
}

bool load_again(struct loads *loads, struct server_source source)
{
    int64_t time = next_time(loads);
    char *data = source.load(source.context, time);
    if (!data)
        return false;
    while (loads->size > KEPT_BYTES)
        drop_oldest(loads);
    *LIST_APPEND(&loads->all) = (struct load){time, data};
    loads->size += strlen(data);
    return true;
}

const char *latest_load(const struct loads *loads)
{
    return loads->all.items[loads->all.count - 1].data;
}

const char *load_at(const struct loads *loads, int64_t time)
{
    for (size_t i = 0; i < loads->all.count; i++)
        if (loads->all.items[i].time == time)
            return loads->all.items[i].data;
    return NULL;
}

void loads_free(struct loads *loads)
{
    while (loads->dropped < loads->all.count)
        drop_oldest(loads);
    free(loads->all.items);
}
