# Comparing the processes of a job, and failing a run that is worse than another.
profpass_extend_prof(SOURCES processes.c spread.c threshold.c write.c)
