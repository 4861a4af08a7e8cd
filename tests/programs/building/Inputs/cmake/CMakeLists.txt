cmake_minimum_required(VERSION 3.21)
project(example C)
find_package(profpass 0.1 REQUIRED)

add_library(work SHARED ../work.c)
add_executable(app ../main.c)
target_link_libraries(app work)
profpass_profile(app work EXCLUDE ${EXCLUDED} no_such_function)

add_executable(static ../main.c ../work.c)
target_link_options(static PRIVATE -static)
profpass_profile(static)

add_executable(plain ../main.c ../work.c)
