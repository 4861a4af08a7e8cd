set(runtime ${PROJECT_SOURCE_DIR}/runtime)
profpass_fuzz_target(unwind_tables
  SOURCES fuzz.c ${runtime}/stacks/bytes.c ${runtime}/stacks/eh_frame.c ${runtime}/stacks/rule.c
          ${runtime}/arch/${CMAKE_SYSTEM_PROCESSOR}/stacks/code.c
  INCLUDES ${runtime} ${PROJECT_BINARY_DIR}/runtime/machine)
