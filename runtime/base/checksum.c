/* CRC-32. Long inputs are folded with carry-less multiplication; the rest goes four bits at a time,
 * which needs no table to be built while the program waits. */
#include "base/writer.h"

#include <sys/platform/x86.h>
#include <wmmintrin.h>

#define BIT(value) ((value) >> 1 ^ ((value)&1 ? 0xedb88320U : 0))
#define NIBBLE(value) BIT(BIT(BIT(BIT(value))))
#define FOUR(first) NIBBLE(first), NIBBLE((first) + 1), NIBBLE((first) + 2), NIBBLE((first) + 3)

enum { LANE_SIZE = 16, LANE_COUNT = 4, STRIDE = LANE_SIZE * LANE_COUNT };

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

static __m128i load(const unsigned char *bytes)
{
    return _mm_loadu_si128((const __m128i *)bytes);
}

/* Moves a lane forward by the distance that `powers` stands for, and adds what is there. */
__attribute__((target("pclmul"))) static __m128i fold(__m128i lane, __m128i powers, __m128i next)
{
    __m128i low = _mm_clmulepi64_si128(lane, powers, 0x00);
    __m128i high = _mm_clmulepi64_si128(lane, powers, 0x11);
    return _mm_xor_si128(_mm_xor_si128(low, high), next);
}

__attribute__((target("pclmul"))) static uint32_t
add_strides(uint32_t remainder, const unsigned char *bytes, size_t stride_count)
{
    /* x^(N - 32) and x^(N + 32) modulo the polynomial, reflected, for a distance of N bits. */
    const __m128i by_stride = _mm_set_epi64x(0x1c6e41596, 0x154442bd4);
    const __m128i by_lane = _mm_set_epi64x(0x0ccaa009e, 0x1751997d0);

    __m128i lanes[LANE_COUNT];
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        lanes[lane] = load(bytes + lane * LANE_SIZE);
    lanes[0] = _mm_xor_si128(lanes[0], _mm_cvtsi32_si128((int)remainder));
    while (--stride_count) {
        bytes += STRIDE;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            lanes[lane] = fold(lanes[lane], by_stride, load(bytes + lane * LANE_SIZE));
    }
    __m128i folded =
        fold(fold(fold(lanes[0], by_lane, lanes[1]), by_lane, lanes[2]), by_lane, lanes[3]);
    return add_bytes(0, (const unsigned char *)&folded, sizeof folded);
}

uint32_t prof_checksum(uint32_t checksum, const void *bytes, size_t size)
{
    uint32_t remainder = ~checksum;
    size_t done = 0;
    if (size >= STRIDE && CPU_FEATURE_PRESENT(PCLMULQDQ)) {
        remainder = add_strides(remainder, bytes, size / STRIDE);
        done = size - size % STRIDE;
    }
    return ~add_bytes(remainder, (const unsigned char *)bytes + done, size - done);
}
