# profpass_runtime_trampolines(FILE...): assembles files that use activation.inc once for each
# library, since in an executable they reach thread-local storage in fewer instructions.
function(profpass_runtime_trampolines)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  target_sources(profrt_static PRIVATE ${ARGN})
  target_sources(profrt_shared PRIVATE ${ARGN})
endfunction()
target_compile_definitions(profrt_static PRIVATE PROF_RUNTIME_STATIC)

set(machine ${prof_machine}/probe)
profpass_runtime_sources(probe
  abandoned.c body.c calls.c events.c jump.c patch.c sections.c selection.c sites.c stack.c
  transfers.c ${machine}/edits.c ${machine}/jump_buffer.c ${machine}/jumps.c)
profpass_runtime_trampolines(${machine}/trampolines.S)
# Probes save only the general registers.
target_compile_options(prof_runtime_probe PRIVATE ${prof_general_registers_only})
profpass_runtime_feature(probe)
profpass_runtime_hooks(longjmp _longjmp siglongjmp __longjmp_chk swapcontext CXX __cxa_begin_catch)
