add_library(prof_trace STATIC
  calls.c chrome.c decoder.c latency.c load.c merge.c scan.c text.c trace.c)
target_link_libraries(prof_trace PUBLIC prof_reader)
