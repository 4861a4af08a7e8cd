/* Stands in for the runtime's side of abi/module.h, and prints each event. */
#include "abi/module.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define UNSEEN __attribute__((no_instrument_function))

extern struct prof_module own_module __asm__(PROF_MODULE_SYMBOL);

UNSEEN static void print_value(char letter, uint64_t value)
{
    double real;
    memcpy(&real, &value, sizeof real);
    if (letter == 'd')
        printf(" %g", real);
    else if (letter == 'p')
        printf(" %s", value ? "pointer" : "null");
    else
        printf(letter == 'i' ? " %ld" : " %lu", value);
}

UNSEEN static void print_event(uint32_t kind, const void *subject, ...)
{
    static const char *const kinds[] = {"enter", "leave", "resume", "mark", "type"};
    const prof_reference *name = &((const struct prof_function *)subject)->qualified;
    printf("%s %s", kinds[kind],
           kind == PROF_EVENT_TYPE ? (const char *)subject : (const char *)name + *name);
    va_list values;
    va_start(values, subject);
    if (kind == PROF_EVENT_ENTER) {
        const char *signature = va_arg(values, const char *);
        printf(" %s", signature);
        for (const char *letter = signature + 1; *letter; letter++)
            print_value(*letter, va_arg(values, uint64_t));
    } else if (kind == PROF_EVENT_LEAVE || kind == PROF_EVENT_TYPE) {
        print_value(kind == PROF_EVENT_TYPE ? 'p' : 'i', va_arg(values, uint64_t));
    }
    va_end(values);
    putchar('\n');
}

UNSEEN static void listen_to_events(int wanted)
{
    own_module.event = (prof_code)print_event;
    own_module.events = (uint64_t)wanted;
}
