profpass_runtime_sources(hooks
  actions.c dynamic.c exec.c install.c lifetime.c masks.c redirect.c threads.c waits.c)
profpass_runtime_hooks(fork)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS hooks.h)
file(READ hooks.h header)
string(REGEX MATCHALL " X\\([A-Za-z0-9_]+\\)" names "${header}")
list(TRANSFORM names REPLACE " X\\((.*)\\)" "\\1")
set_property(GLOBAL PROPERTY prof_hooks_core ${names})
