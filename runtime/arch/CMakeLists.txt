profpass_runtime_sources(arch call_out.c filter.c system.c
  ${prof_machine}/bytes.c ${prof_machine}/calls.S ${prof_machine}/checksum.c
  ${prof_machine}/processor.c ${prof_machine}/system_call.S)
target_sources(profrt_static PRIVATE ${prof_machine}/early_storage.S)
set_source_files_properties(${prof_machine}/checksum.c PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
set_source_files_properties(call_out.c filter.c system.c ${prof_machine}/bytes.c PROPERTIES
  COMPILE_OPTIONS ${prof_general_registers_only})
