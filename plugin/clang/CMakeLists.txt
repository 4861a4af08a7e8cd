# One build of the plugin for each Clang whose headers are installed. It links with nothing of
# LLVM's: the compiler that loads it supplies every symbol.

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${prof_plugin_arch}/clang.cpp)

# Sets `result` to the directory of that version's headers, or to nothing.
function(profpass_find_clang_headers version result)
  set(${result} "" PARENT_SCOPE)
  find_program(PROFPASS_LLVM_CONFIG_${version} NAMES llvm-config-${version} llvm-config${version})
  find_program(PROFPASS_LLVM_CONFIG NAMES llvm-config)
  foreach(config IN ITEMS ${PROFPASS_LLVM_CONFIG_${version}} ${PROFPASS_LLVM_CONFIG})
    execute_process(COMMAND ${config} --version OUTPUT_VARIABLE found ERROR_QUIET)
    execute_process(COMMAND ${config} --includedir
      OUTPUT_VARIABLE directory OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(found MATCHES "^${version}[.]" AND EXISTS ${directory}/llvm/IR/Module.h
       AND EXISTS ${directory}/clang/AST/Decl.h)
      set(${result} ${directory} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

foreach(version IN LISTS PROFPASS_CLANG_VERSIONS)
  profpass_find_clang_headers(${version} headers)
  if(NOT headers)
    message(STATUS "Plugin for clang-${version}: skipped, as no llvm-config leads to its headers "
                   "(on Debian: llvm-${version}-dev and libclang-${version}-dev)")
    continue()
  endif()

  set(target prof_clang_${version})
  profpass_add_plugin(${target} clang-${version} ${headers} ${sources})
  target_compile_options(${target} PRIVATE -O1 -g0 -fno-exceptions)
  # As in the release builds of LLVM, which lack the functions that assertions in the headers call.
  target_compile_definitions(${target} PRIVATE NDEBUG)
  set_target_properties(${target} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
endforeach()
