file(GLOB sources ${PROJECT_SOURCE_DIR}/prof/import/*.c ${PROJECT_SOURCE_DIR}/prof/merged/*.c)
list(FILTER sources EXCLUDE REGEX "/formats\\.c$")
profpass_fuzz_target(import READER RUNS 4000 SOURCES import.c ${sources} CORPUS corpus)
