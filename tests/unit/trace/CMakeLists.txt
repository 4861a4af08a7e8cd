foreach(name options printf)
  profpass_unit_test(trace_${name} SOURCES ${name}.c LIBRARIES profrt_static m)
  target_include_directories(test_trace_${name} PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
endforeach()
