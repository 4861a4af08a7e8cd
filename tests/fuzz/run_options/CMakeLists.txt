profpass_fuzz_target(run_options DICTIONARY words.dict
  SOURCES fuzz.c ${PROJECT_SOURCE_DIR}/runtime/core/options.c INCLUDES ${PROJECT_SOURCE_DIR}/runtime)
