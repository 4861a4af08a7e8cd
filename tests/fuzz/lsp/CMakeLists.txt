get_target_property(sources prof_lsp SOURCES)
profpass_fuzz_target(lsp READER CORPUS corpus RUNS 5000 SOURCES fuzz.c ${sources}
  FLAGS -DSOURCE_FILE="${CMAKE_CURRENT_SOURCE_DIR}/fuzz.c")
