profpass_runtime_sources(wait feature.c futexes.c other_stack.c records.c sighting.c task.c watch.c)
profpass_runtime_feature(wait)
