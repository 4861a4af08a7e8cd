profpass_fuzz_target(names READER SOURCES names.c CORPUS corpus)
