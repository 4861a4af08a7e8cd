AC_INIT([probes], [1])
AC_PROG_CC
AC_CHECK_HEADER([no_such_header.h], [], [], [/* nothing first */])
AC_CHECK_FUNCS([no_such_function dlopen pthread_create mcount])
AC_SEARCH_LIBS([cos], [m])
AC_LANG_WERROR
AC_MSG_CHECKING([whether linking is quiet])
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
AC_MSG_CHECKING([whether programs run quietly])
AC_RUN_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
