/* Answers one client of abi/live.h. Neither function waits for the client. */
#ifndef PROF_LIVE_ANSWER_H
#define PROF_LIVE_ANSWER_H

/* Reads the request, which must have arrived, carries it out and replies. The thread must have a
 * descriptor table of its own, in which standard error is taken. */
void prof_live_answer(int connection);

void prof_live_refuse(int connection);

#endif
