foreach(name cursor map names)
  profpass_unit_test(reader_${name} SOURCES ${name}.c LIBRARIES prof_reader)
endforeach()
