file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(prof_lsp STATIC ${sources})
target_link_libraries(prof_lsp PRIVATE prof_viewer prof_reader)
