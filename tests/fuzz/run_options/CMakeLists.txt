profpass_fuzz_target(run_options DICTIONARY words.dict
  SOURCES fuzz.c ${PROJECT_SOURCE_DIR}/runtime/base/options.c INCLUDES ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_BINARY_DIR}/runtime/machine)
