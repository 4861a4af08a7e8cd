/* The code that every instrumented object carries: see abi/module.h and stub.s. */
#ifndef PROF_PLUGIN_STUB_H
#define PROF_PLUGIN_STUB_H

#include <stdint.h>
#include <stdio.h>

/* Returns the bit that stands for a function of PROF_API_FUNCTIONS, or 0 for any other name. */
uint64_t prof_stub_api_bit(const char *name);

/* Writes the stub, and a forwarder for each function whose bit is set. */
void prof_stub_write(FILE *out, const char *runtime_path, uint64_t api_bits);

#endif
