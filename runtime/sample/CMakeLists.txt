profpass_runtime_sources(sample brief.c clock.c samples.c table.c task_clock.c)
profpass_runtime_feature(sample)
