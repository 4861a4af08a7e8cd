/* What the runtime tells the user. All of this is async-signal-safe. */
#ifndef PROF_BASE_MESSAGE_H
#define PROF_BASE_MESSAGE_H

#include "abi/profile.h"
#include "base/text.h"

/* Writes "profpass: ", the text with its control bytes replaced, and a newline to standard error,
 * unless the program has put a file of its own there. Returns whether it did. */
bool prof_message(const char *pattern, ...) PROF_PRINTF(1, 2);

/* Writes these very bytes to where messages go. */
bool prof_message_bytes(const char *bytes, size_t size);

/* Sends the calling thread's messages to this descriptor, until it is called with -1. */
void prof_messages_divert(int descriptor);

/* Describes an errno, negated or not. */
const char *prof_error_text(long error);

/* Adds to the profile's list of losses. The phrase must last; its address tells losses apart. Takes
 * no lock. */
void prof_note_loss(enum prof_loss kind, uint64_t amount, const char *phrase);
void prof_withdraw_loss(const char *phrase);

/* For the rest of the core. */

struct prof_writer;

void prof_messages_start(void);
/* For a thread that has a table of descriptors to itself: its messages wait until one of the
 * program's threads calls the second. */
void prof_messages_leave_for_others(void);
void prof_messages_deliver(void);
void prof_messages_fork_child(void);
void prof_loss_write(struct prof_writer *writer, enum prof_loss kind, uint64_t amount,
                     const char *phrase);
void prof_losses_write(struct prof_writer *writer);
void prof_losses_clear(void);

#endif
