profpass_runtime_sources(sample clock.c samples.c table.c task_clock.c)
