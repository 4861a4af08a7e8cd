# `cpack` in the build directory makes a .deb. It installs under /usr, where Clang finds
# libprofpass.so by its bare name.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The profpass contributors <profpass@localhost>"
    CACHE STRING "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION
    "profcc compiles a program so that it counts its calls exactly and samples its\n"
    "time. prof shows the result as a flat profile, a call tree or a graph. The same\n"
    "build can record traces and heap allocations.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS graphviz)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_BINARY_DIR}/DebianCompilers.cmake)
configure_file(DebianCompilers.cmake.in ${CPACK_PROJECT_CONFIG_FILE} @ONLY)
include(CPack)
