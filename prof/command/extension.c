#include "command/extension.h"

#include <string.h>

extern const struct extension *first_extension[] __asm__("__start_prof_extensions");
extern const struct extension *end_of_extensions[] __asm__("__stop_prof_extensions");

enum { HELP_COLUMN = 24, HELP_WIDTH = 80 };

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

static void write_wrapped(FILE *out, int column, int indent, const char *text)
{
    while (*text) {
        int word = (int)strcspn(text, " ");
        if (column >= indent && column + 1 + word > HELP_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%.*s", column < indent ? indent - column : 1, "", word, text);
        text += word + (text[word] == ' ');
    }
    fputc('\n', out);
}

static void write_option(FILE *out, const struct option_entry *option)
{
    int column = fprintf(out, "  ");
    if (option->letter)
        column += fprintf(out, "-%c%s", option->letter, option->name ? ", " : "");
    if (option->name)
        column += fprintf(out, "--%s", option->name);
    if (option->argument && option->optional)
        column += fprintf(out, "[=%s]", option->argument);
    else if (option->argument)
        column += fprintf(out, "%c%s", option->name ? '=' : ' ', option->argument);
    write_wrapped(out, column, HELP_COLUMN, option->help);
}

void write_help(FILE *out)
{
    fputs("usage: prof [-t|-c|-a|-n] [-o|-x] [-g|-l] [-z] [-h] [-s] [-C] [-m mdata] [-V]\n"
          "            [--option...] [prog]\n\n"
          "Shows the profile in mon.out. prog defaults to a.out or, if that is absent or\n"
          "another program, to the one that the profile names.\n",
          out);
    size_t count;
    const struct extension *const *all = extensions(&count);
    for (size_t i = 0; i < count; i++) {
        if (all[i]->options)
            fprintf(out, "\n%s:\n", all[i]->heading);
        for (const struct option_entry *option = all[i]->options; option && option->apply; option++)
            write_option(out, option);
    }
    char *formats = list_output_formats(0);
    fputs("\nFormats:\n", out);
    write_wrapped(out, 0, 2, formats);
    free(formats);
    fputs("\nExit status: 0 done, 1 unusable input, 2 wrong usage. See prof(1).\n", out);
}
