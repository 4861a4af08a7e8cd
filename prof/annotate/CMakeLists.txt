# --annotate.
profpass_extend_prof(SOURCES command.c listing.c write.c)
