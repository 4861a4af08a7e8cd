find_library(PROFPASS_IBERTY iberty REQUIRED)
pkg_check_modules(driver_elf REQUIRED IMPORTED_TARGET libelf)

add_library(prof_driver STATIC
  cache.c command.c compiler.c installation.c message.c process.c request.c response.c spelling.c
  vintage.c words.c)
target_compile_definitions(prof_driver PUBLIC HAVE_DECL_BASENAME=1)
target_link_libraries(prof_driver PUBLIC prof_plugin_common PkgConfig::driver_elf ${PROFPASS_IBERTY})

add_executable(profcc main.c)
add_executable(profcxx main.c)
set_target_properties(profcxx PROPERTIES OUTPUT_NAME profc++)
target_compile_definitions(profcxx PRIVATE PROF_DRIVER_FOR_CXX)

foreach(driver profcc profcxx)
  target_link_libraries(${driver} PRIVATE prof_driver)
  profpass_ship(${driver} bin)
endforeach()
profpass_ship_files(lib/profpass cache-marker.h)
