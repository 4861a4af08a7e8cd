profpass_runtime_sources(stacks
  bytes.c capture.c eh_frame.c frame_pointer.c frames.c marks.c rule.c rule_cache.c unwind.c window.c
  ${prof_machine}/stacks/code.c)
target_compile_options(prof_runtime_stacks PRIVATE ${prof_general_registers_only})
