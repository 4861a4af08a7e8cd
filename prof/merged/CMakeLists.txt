# --format=mon, and reading it back.
add_library(prof_merged STATIC read.c schema.c write.c)
target_link_libraries(prof_merged PUBLIC prof_reader)
