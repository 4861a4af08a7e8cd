file(GLOB parser CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/trace/options/*.c)
profpass_fuzz_target(trace_options CORPUS corpus
  SOURCES fuzz.c ${parser} ${PROJECT_SOURCE_DIR}/runtime/core/text.c
  INCLUDES ${PROJECT_SOURCE_DIR}/runtime)
