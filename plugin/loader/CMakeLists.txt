add_library(profpass MODULE loader.c)
target_include_directories(profpass PRIVATE ${PROJECT_SOURCE_DIR}/plugin)
target_link_libraries(profpass PRIVATE ${CMAKE_DL_LIBS})
profpass_ship(profpass lib)
