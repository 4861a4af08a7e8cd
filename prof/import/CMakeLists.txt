# The profiles of other tools.
add_library(prof_import STATIC gmon.c histogram.c system_v.c)
target_link_libraries(prof_import PUBLIC prof_reader)
