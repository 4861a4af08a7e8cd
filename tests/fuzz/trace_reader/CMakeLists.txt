get_target_property(sources prof_trace SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/prof/trace/)
profpass_fuzz_target(trace_reader READER CORPUS corpus RUNS 5000 SOURCES fuzz.c ${sources})
