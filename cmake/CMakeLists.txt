# What build systems, shells and package managers need to know of an installation.

set(generated ${CMAKE_CURRENT_BINARY_DIR})

configure_file(profpass.pc.in profpass.pc @ONLY)
profpass_ship_files(lib/pkgconfig ${generated}/profpass.pc)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${generated}/profpass-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
profpass_ship_files(lib/cmake/profpass
                    profpass-config.cmake ${generated}/profpass-config-version.cmake)

# bash looks for a file with the name of the command.
configure_file(completion/prof.bash prof COPYONLY)
profpass_ship_files(share/bash-completion/completions ${generated}/prof)
foreach(driver IN LISTS PROFPASS_DRIVERS)
  configure_file(completion/profcc.bash ${driver} COPYONLY)
  profpass_ship_files(share/bash-completion/completions ${generated}/${driver})
endforeach()
profpass_ship_files(share/zsh/vendor-completions completion/_prof completion/_profcc)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/profpass RENAME copyright)

include(${CMAKE_CURRENT_SOURCE_DIR}/DebianPackage.cmake)
