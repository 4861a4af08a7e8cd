/* --help. */
#include "command/formats.h"
#include "command/options.h"

#include <string.h>

enum { HELP_COLUMN = 24, HELP_WIDTH = 80 };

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

/* The common cases, within a terminal of 24 lines. */
static const char first_screen[] =
    "usage: prof [-t|-c|-a|-n] [-o|-x] [-g|-l] [-z] [-h] [-s] [-C] [-m mdata] [-V]\n"
    "            [--option...] [prog]\n"
    "\n"
    "Shows the profile in mon.out. prog defaults to a.out or, if that is absent or\n"
    "another program, to the one that the profile names.\n"
    "\n"
    "After a run of a program that was built with profcc:\n"
    "  prof                  time and exact calls of each global function\n"
    "  prof -g               with static functions and marks\n"
    "  prof --tree           the call tree\n"
    "  prof --hotspots       where the time went, and by which callers\n"
    "  prof --graph=F        the callers and callees of F\n"
    "  prof --annotate=F     time and calls per line of the function F\n"
    "  prof --format=svg     a flame graph\n"
    "  prof -m DIR           the sum of the runs that had PROFDIR=DIR\n"
    "  prof --diff=BASE      what changed since the profile BASE\n"
    "  prof --serve          every view, in a browser\n"
    "After a run with PROFOPTS=alloc:\n"
    "  prof --classes        allocations by type\n"
    "After a run with PROFTRACE:\n"
    "  prof --trace FILE -   the trace, as text\n"
    "Every option follows.\n";

static const char exit_statuses[] =
    "\nExit status:\n"
    "  0                     done\n"
    "  1                     unusable input, or the report could not be written\n"
    "  2                     wrong usage\n"
    "  3                     the growth is over --threshold or --calls-threshold\n";

void write_help(FILE *out)
{
    fputs(first_screen, out);
    for (const struct option_entry *option = option_table; option->help; option++) {
        if (option->apply)
            write_option(out, option);
        else
            fprintf(out, "\n%s:\n", option->help);
    }
    char *formats = list_output_formats(0);
    fputs("\nFormats:\n", out);
    write_wrapped(out, 0, 2, formats);
    free(formats);
    fputs(exit_statuses, out);
    fputs("\nSee prof(1) for more.\n", out);
}
