# libprofrt.a and libprofrt.so. Subdirectories add to both through the functions below.

# All that depends on the processor lies in arch/PROCESSOR, and is included as "arch/...". Its
# subdirectories belong to the parts of the same names.
set(prof_machine ${CMAKE_CURRENT_SOURCE_DIR}/arch/${CMAKE_SYSTEM_PROCESSOR})
if(NOT EXISTS ${prof_machine})
  message(FATAL_ERROR "The runtime has not been ported to ${CMAKE_SYSTEM_PROCESSOR}")
endif()
include(${prof_machine}/machine.cmake)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/machine)
file(CREATE_LINK ${prof_machine} ${CMAKE_CURRENT_BINARY_DIR}/machine/arch SYMBOLIC)

add_library(prof_runtime_headers INTERFACE)
target_include_directories(prof_runtime_headers INTERFACE
  . include ${CMAKE_CURRENT_BINARY_DIR}/machine)

add_library(prof_runtime_settings INTERFACE)
target_link_libraries(prof_runtime_settings INTERFACE prof_runtime_headers)
# Loops must not become calls of memcpy or strlen, which the program may have replaced; and calls
# are bound at once, because lazy binding needs more stack than a signal handler may have.
target_compile_options(prof_runtime_settings INTERFACE
  -fPIC -fno-plt -fno-stack-protector -U_FORTIFY_SOURCE $<$<COMPILE_LANGUAGE:C>:-fno-builtin>
  ${prof_machine_options})

add_library(profrt_static STATIC)
add_library(profrt_shared SHARED)

# profpass_runtime_sources(NAME FILE...): compiles files once, as the object library
# prof_runtime_NAME, and puts them in both libraries. NAME.objects lists the objects, for tests.
function(profpass_runtime_sources name)
  add_library(prof_runtime_${name} OBJECT ${ARGN})
  target_link_libraries(prof_runtime_${name} PUBLIC prof_runtime_settings)
  target_sources(profrt_static PRIVATE $<TARGET_OBJECTS:prof_runtime_${name}>)
  target_sources(profrt_shared PRIVATE $<TARGET_OBJECTS:prof_runtime_${name}>)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/runtime/${name}.objects
    CONTENT "$<JOIN:$<TARGET_OBJECTS:prof_runtime_${name}>,\n>\n")
endfunction()

# profpass_runtime_feature(NAME): the runtime calls prof_NAME_feature (core/feature.h).
function(profpass_runtime_feature name)
  set_property(GLOBAL APPEND PROPERTY prof_features ${name})
endfunction()

# profpass_runtime_hooks(NAME... [OPTIONAL NAME...] [CXX NAME...]): the functions that have a
# PROF_HOOK (hooks/hook.h). A static link takes in the first kind. OPTIONAL ones are wrapped only if
# they come in with one of those, as memalign does with malloc, and CXX ones only in C++ links.
function(profpass_runtime_hooks)
  cmake_parse_arguments(hook "" "" "OPTIONAL;CXX" ${ARGN})
  set_property(GLOBAL APPEND PROPERTY prof_hooks_required ${hook_UNPARSED_ARGUMENTS})
  set_property(GLOBAL APPEND PROPERTY prof_hooks_optional ${hook_OPTIONAL})
  set_property(GLOBAL APPEND PROPERTY prof_hooks_cxx ${hook_CXX})
endfunction()

profpass_add_subdirectories(arch base hooks core stacks sample wait life probe tree heap trace live)
include(Generate.cmake)

# Little of the core runs often, and every program carries it.
foreach(part base hooks core sample wait life)
  target_compile_options(prof_runtime_${part} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
endforeach()

# Stacks leave out the runtime's own frames (stacks/capture.c). In a program, those lie between the
# bounds that linkers give to a section with a name such as this.
target_compile_options(prof_runtime_settings INTERFACE
  -fno-function-sections -fno-lto -fasynchronous-unwind-tables)
foreach(section .text .text.unlikely .text.startup .text.exit .text.hot)
  list(APPEND renamings --rename-section ${section}=profpass_text)
endforeach()
# Likewise its zeroed variables, which it takes over as it starts (life/own_memory.h).
target_compile_options(prof_runtime_settings INTERFACE -fno-data-sections)
list(APPEND renamings --rename-section .bss=profpass_bss)
add_custom_command(TARGET profrt_static POST_BUILD
  COMMAND ${CMAKE_OBJCOPY} ${renamings} $<TARGET_FILE:profrt_static>)

file(STRINGS abi/module.h soname REGEX "define PROF_RUNTIME_SONAME")
string(REGEX REPLACE ".*\\.so\\.([0-9]+).*" "\\1" soversion "${soname}")
set_target_properties(profrt_shared PROPERTIES
  SOVERSION ${soversion} LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(profrt_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER:-z,now,-z,relro,-z,nodelete,-z,defs,-z,noexecstack,-Bsymbolic)

foreach(library profrt_static profrt_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME profrt)
  target_link_libraries(${library} PRIVATE prof_runtime_settings)
  profpass_ship(${library} lib)
endforeach()

file(GLOB public_headers CONFIGURE_DEPENDS include/*.h)
profpass_ship_files(include ${public_headers})
