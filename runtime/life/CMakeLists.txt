profpass_runtime_sources(life
  actions.c api.c confinement.c crash.c delivery.c destination.c empty_files.c exec.c flush.c fork.c
  held_file.c helper_rights.c inheritance.c last_moments.c lifetime.c locked_memory.c masks.c
  own_kill.c own_memory.c plain_monitor.c profile.c programs.c registration.c sanitizers.c save.c
  shell.c signals.c spawn.c start.c threads.c waits.c
  ${prof_machine}/life/signal_entry.S ${prof_machine}/life/signal_frame.c)
target_sources(profrt_static PRIVATE start_program.c)
target_sources(profrt_shared PRIVATE start_library.c)
profpass_runtime_feature(flush)
profpass_runtime_feature(masks)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS hooks.h)
file(READ hooks.h header)
string(REGEX MATCHALL " X\\([A-Za-z0-9_]+\\)" names "${header}")
list(TRANSFORM names REPLACE " X\\((.*)\\)" "\\1")
# These are newer than glibc 2.34, and a static link fails for a wrap of what libc lacks.
include(CheckFunctionExists)
foreach(name epoll_pwait2 pidfd_send_signal)
  check_function_exists(${name} prof_libc_has_${name})
  if(NOT prof_libc_has_${name})
    list(REMOVE_ITEM names ${name})
  endif()
endforeach()
set_property(GLOBAL PROPERTY prof_hooks_core ${names})
