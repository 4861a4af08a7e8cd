/* profcc includes this file when ccache runs it. ccache does not know which compiler and plugin
 * profcc will use, but it does hash the preprocessor's output, where the line below names them.
 * It skips the preprocessor unless a file so much as mentions __TIME__, as this comment does. */
#line 1 __PROFPASS_BUILD__
