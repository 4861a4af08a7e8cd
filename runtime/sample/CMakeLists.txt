profpass_runtime_sources(sample
  clock.c ledger.c pacing.c samples.c scale.c switching.c table.c task_clock.c)
profpass_runtime_feature(sample)
