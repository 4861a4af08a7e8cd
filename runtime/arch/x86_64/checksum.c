/* Folds long inputs with carry-less multiplication. */
#include "arch/machine.h"

#include <sys/platform/x86.h>
#include <wmmintrin.h>

enum { LANE_SIZE = 16, LANE_COUNT = 4, STRIDE = LANE_SIZE * LANE_COUNT };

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

__attribute__((target("pclmul"))) static __m128i
fold_strides(uint32_t remainder, const unsigned char *bytes, size_t stride_count)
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
    return fold(fold(fold(lanes[0], by_lane, lanes[1]), by_lane, lanes[2]), by_lane, lanes[3]);
}

size_t prof_checksum_fold(uint32_t remainder, const unsigned char *bytes, size_t size,
                          unsigned char folded[PROF_FOLDED_SIZE])
{
    if (size < STRIDE || !CPU_FEATURE_PRESENT(PCLMULQDQ))
        return 0;
    _mm_storeu_si128((__m128i *)folded, fold_strides(remainder, bytes, size / STRIDE));
    return size - size % STRIDE;
}
