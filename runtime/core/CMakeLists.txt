profpass_runtime_sources(core local.c)
