/* The contract between libprofpass.so and the build for one compiler that it opens. */
#ifndef PROF_PLUGIN_HOST_H
#define PROF_PLUGIN_HOST_H

/* Builds lie in this directory beside libprofpass.so, as clang-N.so and gcc-N.so.
 *
 * In Clang the loader opens the build from its own constructor, and the build registers its
 * front-end action, under the name "profpass", from its constructors. In GCC the loader's
 * plugin_init calls the build's. */
#define PROF_BUILDS_DIRECTORY "profpass"

/* Defined as 1 by the plugin and by profcc. */
#define PROF_PLUGIN_MACRO "__PROFPASS__"

/* Probes and signal handlers need more room than a segment of such a stack has to spare. */
#define PROF_NO_SPLIT_STACKS "split stacks are not supported; remove -fsplit-stack"

/* MARK(name) is a volatile asm statement whose text is this prefix, the name, a blank, and a number
 * that differs between the marks of a translation unit. Without a plugin it is a comment. */
#define PROF_MARK_PREFIX "# profpass mark "
#define PROF_SCOPE_PREFIX "# profpass scope "
#define PROF_SCOPE_CLEANUP "profpass_leave_scope"

#ifdef __cplusplus
extern "C" {
#endif

/* Absolute paths, found from where the calling build lies. They last as long as the process. */
const char *prof_host_build_path(void);
const char *prof_host_runtime_path(void);
const char *prof_host_include_directory(void);

#ifdef __cplusplus
}
#endif

#endif
