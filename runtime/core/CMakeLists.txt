profpass_runtime_sources(core
  counters.c cycles.c discovery.c helper.c image.c output.c process.c recording.c run.c scan.c
  signal_stack.c tallies.c thread.c
  ${prof_machine}/core/attach.S)
set_source_files_properties(counters.c tallies.c PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
set_source_files_properties(discovery.c image.c PROPERTIES
  COMPILE_OPTIONS ${prof_general_registers_only})
profpass_runtime_hooks(fork)

# All the thread-local storage of libprofrt.so has to fit the 1.6 KiB that dlopen has to spare.
target_sources(profrt_static PRIVATE slots.c)
target_sources(profrt_shared PRIVATE slots.c)
target_compile_definitions(profrt_static PRIVATE PROF_SLOT_COUNT=256)
target_compile_definitions(profrt_shared PRIVATE PROF_SLOT_COUNT=96)
