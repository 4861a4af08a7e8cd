find_library(PROFPASS_IBERTY iberty REQUIRED)
pkg_check_modules(driver_elf REQUIRED IMPORTED_TARGET libelf)

add_library(prof_driver STATIC
  cache.c command.c compiler.c installation.c link.c message.c objects.c position.c process.c
  request.c response.c spelling.c vintage.c words.c)
target_compile_definitions(prof_driver PUBLIC HAVE_DECL_BASENAME=1)
target_link_libraries(prof_driver PUBLIC prof_plugin_common PkgConfig::driver_elf ${PROFPASS_IBERTY})

add_library(prof_keep_probes STATIC keep_probes.c)
target_link_libraries(prof_keep_probes PRIVATE prof_abi)
# It goes into users' programs and libraries, and must not take a property away from them.
target_compile_options(prof_keep_probes PRIVATE -fPIC -fcf-protection -g0)
profpass_ship(prof_keep_probes lib/profpass)

foreach(name IN LISTS PROFPASS_DRIVERS)
  add_executable(${name} main.c)
  target_link_libraries(${name} PRIVATE prof_driver)
  add_dependencies(${name} prof_keep_probes)
  target_compile_definitions(${name} PRIVATE PROF_DRIVER_NAME="${name}")
  profpass_ship(${name} bin)
endforeach()
profpass_ship_files(lib/profpass cache-marker.h)
