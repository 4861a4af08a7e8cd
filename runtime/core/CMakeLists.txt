# What signal handlers run. A test checks what these files import.
profpass_runtime_sources(core
  checksum.c counters.c fork.c image.c local.c lock.c memory.c message.c object.c output.c profile.c
  recording.c save.c signal_stack.c signals.c text.c writer.c)

profpass_runtime_sources(life
  api.c flush.c helper.c options.c plain_monitor.c process.c registration.c scan.c start.c thread.c)

set_source_files_properties(checksum.c counters.c PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)

# All the thread-local storage of libprofrt.so has to fit the 1.6 KiB that dlopen has to spare.
target_sources(profrt_static PRIVATE slots.c start_program.c)
target_sources(profrt_shared PRIVATE slots.c start_library.c)
target_compile_definitions(profrt_static PRIVATE PROF_SLOT_COUNT=256)
target_compile_definitions(profrt_shared PRIVATE PROF_SLOT_COUNT=96)
