# options/ parses PROFTRACE, and control/ puts it in force. events/ takes each event to its
# destinations, one of which is the rings of buffers/. files/ writes those out as traces, and dumps/
# writes what is no trace.

# What probes reach directly. They save only the general registers.
profpass_runtime_sources(trace_probed
  buffers/clock.c buffers/open_calls.c buffers/ring.c buffers/state.c buffers/thread.c
  events/action.c events/definition.c events/event.c events/long_calls.c events/observer.c
  events/show.c events/trigger.c)
target_compile_options(prof_runtime_trace_probed PRIVATE ${prof_general_registers_only})
profpass_runtime_trampolines(${prof_machine}/trace/fast.S)

# What signal handlers reach.
file(GLOB writers CONFIGURE_DEPENDS dumps/*.c files/*.c)
profpass_runtime_sources(trace ${writers} events/counts.c events/point.c exception.c feature.c
  control/selection.c control/unmatched.c)

file(GLOB options CONFIGURE_DEPENDS options/*.c)
profpass_runtime_sources(trace_options ${options}
  control/agent.c control/api.c control/configuration.c)
profpass_runtime_feature(trace)
