/* CRC-32. What the processor cannot fold goes four bits at a time, which needs no table to be built
 * while the program waits. */
#include "base/writer.h"

#include "arch/machine.h"

#define BIT(value) ((value) >> 1 ^ (1 & (value) ? 0xedb88320U : 0))
#define NIBBLE(value) BIT(BIT(BIT(BIT(value))))
#define FOUR(first) NIBBLE(first), NIBBLE((first) + 1), NIBBLE((first) + 2), NIBBLE((first) + 3)

static uint32_t add_bytes(uint32_t remainder, const unsigned char *bytes, size_t size)
{
    static const uint32_t nibbles[] = {FOUR(0U), FOUR(4U), FOUR(8U), FOUR(12U)};
    for (size_t index = 0; index < size; index++) {
        remainder ^= bytes[index];
        remainder = remainder >> 4 ^ nibbles[remainder & 15];
        remainder = remainder >> 4 ^ nibbles[remainder & 15];
    }
    return remainder;
}

uint32_t prof_checksum(uint32_t checksum, const void *bytes, size_t size)
{
    unsigned char folded[PROF_FOLDED_SIZE];
    size_t done = prof_checksum_fold(~checksum, bytes, size, folded);
    uint32_t remainder = done ? add_bytes(0, folded, sizeof folded) : ~checksum;
    return ~add_bytes(remainder, (const unsigned char *)bytes + done, size - done);
}
