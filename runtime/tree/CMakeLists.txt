profpass_runtime_sources(tree
  callers.c count.c descent.c memo.c node.c pool.c record.c shadow.c thread.c)
target_compile_options(prof_runtime_tree PRIVATE ${prof_general_registers_only})
profpass_runtime_trampolines(${prof_machine}/tree/probes.S)
profpass_runtime_feature(tree)
