# One build of the plugin for each Clang whose headers are installed. It links with nothing of
# LLVM's: the compiler that loads it supplies every symbol.

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${prof_plugin_arch}/clang.cpp)

foreach(version IN LISTS PROFPASS_CLANG_VERSIONS)
  set(PROFPASS_LLVM_${version} /usr/lib/llvm-${version} CACHE PATH "Where LLVM ${version} is")
  mark_as_advanced(PROFPASS_LLVM_${version})
  set(headers ${PROFPASS_LLVM_${version}}/include)
  if(NOT EXISTS ${headers}/llvm/IR/Module.h OR NOT EXISTS ${headers}/clang/AST/Decl.h)
    message(STATUS "Plugin for Clang ${version}: skipped, as ${headers} lacks the headers of "
                   "llvm-${version}-dev and libclang-${version}-dev")
    continue()
  endif()
  message(STATUS "Plugin for Clang ${version}: will be built")

  set(target prof_clang_${version})
  add_library(${target} MODULE ${sources})
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE prof_plugin_common)
  # Nearly all the time goes to parsing LLVM's headers, so they are parsed once. NDEBUG matches
  # the release builds of LLVM, which lack the functions that assertions in the headers call.
  target_compile_options(${target} PRIVATE -O1 -g0 -fno-exceptions)
  target_compile_definitions(${target} PRIVATE NDEBUG)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME clang-${version} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    VISIBILITY_INLINES_HIDDEN ON)
  profpass_ship(${target} lib/profpass)
endforeach()
