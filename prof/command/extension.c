#include "command/extension.h"

#include <string.h>

extern const struct extension *first_extension[] __asm__("__start_prof_extensions");
extern const struct extension *end_of_extensions[] __asm__("__stop_prof_extensions");

bool option_set_flag(struct request *request, const struct option_entry *option,
                     const char *argument, struct error *error)
{
    (void)argument, (void)error;
    *(bool *)((char *)request + option->value) = true;
    return true;
}

bool option_set_text(struct request *request, const struct option_entry *option,
                     const char *argument, struct error *error)
{
    (void)error;
    memcpy((char *)request + option->value, (const void *)&argument, sizeof argument);
    return true;
}

static int compare_ranks(const void *left_item, const void *right_item)
{
    const struct extension *const *left = left_item;
    const struct extension *const *right = right_item;
    return COMPARE((*left)->rank, (*right)->rank);
}

const struct extension *const *extensions(size_t *count)
{
    *count = ((uintptr_t)end_of_extensions - (uintptr_t)first_extension) / sizeof(void *);
    qsort((void *)first_extension, *count, sizeof(void *), compare_ranks);
    return first_extension;
}

const struct output_format *find_output_format(const char *name)
{
    size_t count;
    const struct extension *const *all = extensions(&count);
    for (size_t i = 0; i < count; i++)
        for (const struct output_format *format = all[i]->outputs; format && format->name; format++)
            if (strcmp(format->name, name) == 0)
                return format;
    return NULL;
}

char *list_output_formats(unsigned views)
{
    size_t count;
    const struct extension *const *all = extensions(&count);
    char *list = format_text("%s", "");
    for (size_t i = 0; i < count; i++) {
        for (const struct output_format *format = all[i]->outputs; format && format->name;
             format++) {
            if (views && !(format->views & views))
                continue;
            char *longer = format_text("%s%s%s", list, *list ? ", " : "", format->name);
            free(list);
            list = longer;
        }
    }
    return list;
}
