/* What options do to the request, as option_entry.apply. */
#ifndef PROF_COMMAND_ARGUMENTS_H
#define PROF_COMMAND_ARGUMENTS_H

#include "command/options.h"

typedef bool option_effect(struct request *request, struct given given);

/* The option's value is the offset of a member of the request. */
option_effect set_flag, set_text, set_threshold;

/* The option's value is a constant of the matching enum. */
option_effect set_order, set_addresses, choose_view, add_step, add_action;

option_effect set_scope, add_input, set_format, add_depth, add_grouping, add_min_percent, set_unit,
    set_part, set_window, choose_serving, choose_processes, set_interval;

#endif
