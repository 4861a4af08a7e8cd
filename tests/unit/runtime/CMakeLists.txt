pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)

foreach(name byte_sampler options text writer table sampling)
  profpass_unit_test(runtime_${name} SOURCES ${name}.c LIBRARIES profrt_static PkgConfig::zlib m)
  target_include_directories(test_runtime_${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_BINARY_DIR}/runtime/machine)
endforeach()
