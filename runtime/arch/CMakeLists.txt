profpass_runtime_sources(arch calls.S processor.c system.c system_call.S)
target_sources(profrt_static PRIVATE early_storage.S)
