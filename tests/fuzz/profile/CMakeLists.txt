profpass_fuzz_target(profile READER SOURCES profile.c RUNS 3000
  CORPUS ${PROJECT_SOURCE_DIR}/tests/programs/reading/Inputs/samples)
