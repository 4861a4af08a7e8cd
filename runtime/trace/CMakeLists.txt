# What probes reach directly. They save only the general registers.
profpass_runtime_sources(trace_probed
  action.c clock.c definition.c event.c lane.c observer.c show.c state.c thread.c trigger.c)
target_compile_options(prof_runtime_trace_probed PRIVATE ${prof_general_registers_only})
profpass_runtime_trampolines(fast.S)

file(GLOB options CONFIGURE_DEPENDS options/*.c)
profpass_runtime_sources(trace_options ${options})

profpass_runtime_sources(trace
  agent.c api.c configuration.c core_file.c counts.c dump.c encoder.c exception.c feature.c
  mappings.c point.c report.c selection.c sink.c snap.c stream.c unmatched.c)
profpass_runtime_feature(trace)
