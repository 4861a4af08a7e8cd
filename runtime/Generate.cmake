# What follows from the lists of features and hooks: the table of features, the wraps of a static
# link, and the response files that tell a compiler how to link libprofrt.a.

get_property(features GLOBAL PROPERTY prof_features)
foreach(feature IN LISTS features)
  string(APPEND feature_declarations "extern const struct prof_feature prof_${feature}_feature;\n")
  string(APPEND feature_addresses "&prof_${feature}_feature, ")
endforeach()
configure_file(core/features.c.in features.c @ONLY)
profpass_runtime_sources(features ${CMAKE_CURRENT_BINARY_DIR}/features.c)

# Adds a member to libprofrt.a that wraps the functions, and sets `result` to the arguments that
# bring it in.
function(generate_wraps result table required optional)
  set(arguments -Wl,-u,${table})
  foreach(name IN LISTS optional)
    string(APPEND wraps "    .weak __real_${name}\n")
  endforeach()
  foreach(name IN LISTS required optional)
    string(APPEND wraps "    wrap ${name}\n")
    list(APPEND arguments -Wl,--wrap=${name})
  endforeach()
  configure_file(hooks/wraps.S.in ${table}.S @ONLY)
  target_sources(profrt_static PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${table}.S)
  set(${result} ${arguments} PARENT_SCOPE)
endfunction()

function(ship_response_file name)
  list(JOIN ARGN "\n" arguments)
  file(CONFIGURE OUTPUT ${name} CONTENT "${arguments}\n")
  profpass_ship_files(lib/profpass ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

get_property(core GLOBAL PROPERTY prof_hooks_core)
get_property(required GLOBAL PROPERTY prof_hooks_required)
get_property(optional GLOBAL PROPERTY prof_hooks_optional)
get_property(cxx GLOBAL PROPERTY prof_hooks_cxx)
generate_wraps(wrap_core prof_core_wraps "${core}" "")
generate_wraps(wrap_c prof_wraps "${required}" "${optional}")
generate_wraps(wrap_cxx prof_cxx_wraps "${cxx}" "")

file(STRINGS abi/module.h register REGEX "define PROF_REGISTER_SYMBOL")
string(REGEX REPLACE ".*\"(.*)\".*" "\\1" register "${register}")

set(dynamic -Wl,-u,prof_program_start -Wl,--export-dynamic-symbol=${register})
# GCC leaves the index of the unwind tables out of a static link.
set(static -Wl,-u,prof_program_start -Wl,--eh-frame-hdr -Wl,--wrap=__libc_start_main ${wrap_core}
  ${wrap_c})
ship_response_file(link-dynamic.rsp ${dynamic})
ship_response_file(link-static.rsp ${static})
ship_response_file(link-static-cxx.rsp ${static} ${wrap_cxx})
# Clang puts a sanitizer's own _exit, sigaction and so on into the executable, whose calls of them
# are then direct and cannot be redirected at run time.
ship_response_file(link-sanitized.rsp ${dynamic} ${wrap_core})
