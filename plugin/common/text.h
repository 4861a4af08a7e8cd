/* Building strings, and assembly in particular. */
#ifndef PROF_PLUGIN_TEXT_H
#define PROF_PLUGIN_TEXT_H

/* The caller frees the result. */
__attribute__((format(printf, 1, 2))) char *prof_format(const char *format, ...);

/* Any string, as the assembler wants it after .asciz. The caller frees the result. */
char *prof_quote(const char *string);

#endif
