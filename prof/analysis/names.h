/* The names under which people see functions. No two functions that ran share one, and each selects
 * its function as a pattern of analysis/match.h. They belong to the profile's pool. */
#ifndef PROF_ANALYSIS_NAMES_H
#define PROF_ANALYSIS_NAMES_H

#include "model/profile.h"

/* With its scopes, template arguments and parameters, but tidied, and with each lambda named by its
 * place: "ns::apply<lambda@main.cc:12>(std::string const&)". */
const char *function_name(struct profile *profile, uint32_t function);

/* The function and its class, with no more than it takes to tell it from the others:
 * "lexer::scan", "vector<Item>::push_back(..Item&&..)", "util.c:helper". */
const char *function_short_name(struct profile *profile, uint32_t function);

/* The former if it has at most `room` bytes, and else the latter. */
const char *function_name_within(struct profile *profile, uint32_t function, size_t room);

/* Names the flagged FUNCTION_GROUPs, so that they differ among themselves. */
void name_groups(struct profile *profile, const bool *groups);

/* As function_name, though others may share it. */
const char *function_tidy_name(struct profile *profile, uint32_t function);

#endif
