profpass_runtime_sources(tree node.c record.c segments.c)
target_compile_options(prof_runtime_tree PRIVATE ${prof_general_registers_only})
profpass_runtime_trampolines(trampolines.S)
profpass_runtime_feature(tree)
