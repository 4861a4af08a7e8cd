profpass_runtime_sources(hooks dynamic.c install.c redirect.c)
