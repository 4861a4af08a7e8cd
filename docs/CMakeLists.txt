foreach(section 1 3 5 7)
  file(GLOB pages CONFIGURE_DEPENDS man/*.${section})
  if(pages)
    profpass_ship_files(share/man/man${section} ${pages})
  endif()
endforeach()

# The manual pages refer to these for the environment's options.
file(GLOB guides CONFIGURE_DEPENDS *.md)
profpass_ship_files(share/doc/profpass ${guides})
