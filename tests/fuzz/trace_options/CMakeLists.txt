file(GLOB parser CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/trace/options/*.c)
profpass_fuzz_target(trace_options CORPUS corpus
  SOURCES fuzz.c ${parser} ${PROJECT_SOURCE_DIR}/runtime/base/text.c
    ${PROJECT_BINARY_DIR}/runtime/machine/arch/bytes.c
  INCLUDES ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_BINARY_DIR}/runtime/machine)
