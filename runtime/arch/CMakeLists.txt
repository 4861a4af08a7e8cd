profpass_runtime_sources(arch calls.S processor.c system.c system_call.S)
