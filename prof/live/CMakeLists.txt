profpass_extend_prof(SOURCES client.c options.c)
