/* Errors, warnings and exit statuses. */
#ifndef PROF_BASE_MESSAGE_H
#define PROF_BASE_MESSAGE_H

#include <stdbool.h>

enum status { STATUS_DONE = 0, STATUS_BAD_INPUT = 1, STATUS_BAD_USAGE = 2, STATUS_REGRESSION = 3 };

/* Why something failed, as a phrase for the user. */
struct error {
    char text[1024];
};

/* Each prints one line on stderr. Control bytes in it are escaped, so arguments may be untrusted.
 */
void print_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* From now on errors and warnings also go to the listener, unescaped; NULL ends that. */
void listen_to_messages(void (*listener)(void *context, const char *text), void *context);

/* The arguments may include error->text, to put context around an earlier failure. */
void error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* As error_set, and is false: `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

#endif
