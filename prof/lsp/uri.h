/* The protocol names files by URI. The caller frees each result. */
#ifndef PROF_LSP_URI_H
#define PROF_LSP_URI_H

/* With links resolved, if the file is there. NULL unless it is the URI of a local file. */
char *path_of_uri(const char *uri);

char *uri_of_path(const char *path);

/* With all but letters, digits and "-._~/" as %XX. */
char *percent_encoded(const char *text);

#endif
