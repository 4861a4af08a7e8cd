/* What profcc itself tells the user, in the form that compilers use. */
#ifndef PROF_DRIVER_MESSAGE_H
#define PROF_DRIVER_MESSAGE_H

__attribute__((format(printf, 1, 2))) void message_note(const char *format, ...);
__attribute__((format(printf, 1, 2))) void message_warn(const char *format, ...);

/* Ends the process with status 1. */
__attribute__((format(printf, 1, 2))) _Noreturn void message_fail(const char *format, ...);

#endif
