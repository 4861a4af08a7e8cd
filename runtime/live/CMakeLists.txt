profpass_runtime_sources(live answer.c listener.c)
profpass_runtime_feature(live)
