profpass_runtime_sources(base
  checksum.c local.c lock.c memory.c message.c object.c options.c text.c write.c writer.c)
set_source_files_properties(checksum.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
set_source_files_properties(memory.c object.c PROPERTIES
  COMPILE_OPTIONS ${prof_general_registers_only})
