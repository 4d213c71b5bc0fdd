/* The vector layer: the one place that knows instruction sets. CNB_LANES and CNB_ISA come from the build.
 *
 * Arithmetic uses C's operators, which work on these types at every width and take scalar operands too. All else goes
 * through SIMDe at the set's native width. Only exactly rounded operations are offered, so every width agrees. */
#pragma once

#include <conurb/kernels.h>

#include <math.h>
#include <stdint.h>
#include <string.h>

#define CNB_PASTE_NOW(a, b, c) a##b##_##c
#define CNB_PASTE(a, b, c) CNB_PASTE_NOW(a, b, c)
/* This instruction set's build of a kernel. */
#define CNB_KERNEL(name) CNB_PASTE(cnb_, name, CNB_ISA)

#define CNB_DECLARE_KERNEL(name) cnb_##name##_fn CNB_KERNEL(name);
CNB_KERNELS(CNB_DECLARE_KERNEL)

/* For a kernel whose helpers are so long that the compiler would call them, and pass their vectors through memory. */
#define CNB_WHOLLY_INLINED __attribute__((flatten))

#if CNB_LANES == 1
typedef float vfloat;
typedef int32_t vint;
typedef uint32_t vuint;
typedef bool vmask;
#else
typedef float vfloat __attribute__((vector_size(4 * CNB_LANES)));
typedef int32_t vint __attribute__((vector_size(4 * CNB_LANES)));
typedef uint32_t vuint __attribute__((vector_size(4 * CNB_LANES)));
#endif

#if CNB_LANES == 4
#include <simde/x86/sse4.2.h>
#define V(operation) simde_mm_##operation
typedef simde__m128i vbits;
typedef vfloat vmask;
#elif CNB_LANES == 8
#include <simde/x86/avx2.h>
#define V(operation) simde_mm256_##operation
typedef simde__m256i vbits;
typedef vfloat vmask;
#elif CNB_LANES == 16
/* SIMDe 0.7 lacks most 512-bit conversions, gathers and masks, and this width is only ever built for real AVX-512. */
#include <immintrin.h>
#define V(operation) _mm512_##operation
typedef __m512i vbits;
typedef __mmask16 vmask;
#endif

#define CNB_LOAD_AND_STORE(vector, scalar)                                                                             \
    static inline vector vector##_load(const scalar *from) {                                                           \
        vector value;                                                                                                  \
        memcpy(&value, from, sizeof value);                                                                            \
        return value;                                                                                                  \
    }                                                                                                                  \
    static inline void vector##_store(scalar *to, vector value) {                                                      \
        memcpy(to, &value, sizeof value);                                                                              \
    }                                                                                                                  \
    static inline vector vector##_splat(scalar value) {                                                                \
        return value - (vector){0};                                                                                    \
    }
CNB_LOAD_AND_STORE(vfloat, float)
CNB_LOAD_AND_STORE(vint, int32_t)
CNB_LOAD_AND_STORE(vuint, uint32_t)

static inline vuint vfloat_bits(vfloat value) {
    vuint bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline vfloat vfloat_of_bits(vuint bits) {
    vfloat value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* first, first + 1, ... */
static inline vuint vuint_count_from(size_t first) {
    static const uint32_t lanes[CNB_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vuint_load(lanes) + (uint32_t)first;
}

/* clang-format off */
#if CNB_LANES == 1
static inline vfloat vfloat_min(vfloat a, vfloat b) { return a < b ? a : b; }
static inline vfloat vfloat_max(vfloat a, vfloat b) { return a > b ? a : b; }
static inline vfloat vfloat_sqrt(vfloat a) { return sqrtf(a); }
static inline vfloat vfloat_from(vint a) { return (float)a; }
static inline vint vint_nearest(vfloat a) { return (int32_t)lrintf(a); } /* halves go to even */
static inline vint vint_truncate(vfloat a) { return (int32_t)a; }
#else
static inline vfloat vfloat_min(vfloat a, vfloat b) { return V(min_ps)(a, b); }
static inline vfloat vfloat_max(vfloat a, vfloat b) { return V(max_ps)(a, b); }
static inline vfloat vfloat_sqrt(vfloat a) { return V(sqrt_ps)(a); }
static inline vfloat vfloat_from(vint a) { return V(cvtepi32_ps)((vbits)a); }
static inline vint vint_nearest(vfloat a) { return (vint)V(cvtps_epi32)(a); }
static inline vint vint_truncate(vfloat a) { return (vint)V(cvttps_epi32)(a); }
#endif

#if CNB_LANES == 1
static inline vfloat vfloat_floor(vfloat a) { return floorf(a); }
#elif CNB_LANES == 16
static inline vfloat vfloat_floor(vfloat a) { return V(roundscale_ps)(a, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC); }
#else
static inline vfloat vfloat_floor(vfloat a) { return V(floor_ps)(a); }
#endif

#if CNB_LANES == 1
static inline vmask vfloat_less(vfloat a, vfloat b) { return a < b; }
static inline vfloat vfloat_select(vmask mask, vfloat yes, vfloat no) { return mask ? yes : no; }
static inline vuint vuint_select(vmask mask, vuint yes, vuint no) { return mask ? yes : no; }
static inline vuint vuint_gather_bytes(const void *from, vuint offset) {
    uint32_t value;
    memcpy(&value, (const char *)from + offset, sizeof value);
    return value;
}
static inline vuint vuint_load_8(const uint8_t *from) { return *from; }
static inline vuint vuint_load_16(const uint16_t *from) { return *from; }
static inline void vuint_store_16(uint16_t *to, vuint a) { *to = (uint16_t)a; }
static inline void vuint_store_8(uint8_t *to, vuint a) { *to = (uint8_t)a; }
#elif CNB_LANES == 4
static inline vmask vfloat_less(vfloat a, vfloat b) { return V(cmplt_ps)(a, b); }
static inline vfloat vfloat_select(vmask mask, vfloat yes, vfloat no) { return V(blendv_ps)(no, yes, mask); }
static inline vuint vuint_load_8(const uint8_t *from) {
    int32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return (vuint)V(cvtepu8_epi32)(V(cvtsi32_si128)(bytes));
}
static inline vuint vuint_load_16(const uint16_t *from) {
    int64_t halves;
    memcpy(&halves, from, sizeof halves);
    return (vuint)V(cvtepu16_epi32)(V(cvtsi64_si128)(halves));
}
static inline simde__m128i narrow(vuint a) { return V(packus_epi32)((vbits)a, (vbits)a); }
#elif CNB_LANES == 8
static inline vmask vfloat_less(vfloat a, vfloat b) { return V(cmp_ps)(a, b, SIMDE_CMP_LT_OQ); }
static inline vfloat vfloat_select(vmask mask, vfloat yes, vfloat no) { return V(blendv_ps)(no, yes, mask); }
static inline vuint vuint_load_8(const uint8_t *from) {
    return (vuint)V(cvtepu8_epi32)(simde_mm_loadl_epi64((const simde__m128i *)from));
}
static inline vuint vuint_load_16(const uint16_t *from) {
    return (vuint)V(cvtepu16_epi32)(simde_mm_loadu_si128(from));
}
static inline simde__m128i narrow(vuint a) {
    return simde_mm_packus_epi32(V(castsi256_si128)((vbits)a), V(extracti128_si256)((vbits)a, 1));
}
#else
static inline vmask vfloat_less(vfloat a, vfloat b) { return V(cmp_ps_mask)(a, b, _CMP_LT_OQ); }
static inline vfloat vfloat_select(vmask mask, vfloat yes, vfloat no) { return V(mask_blend_ps)(mask, no, yes); }
static inline vuint vuint_gather_bytes(const void *from, vuint offset) {
    return (vuint)V(i32gather_epi32)((vbits)offset, from, 1);
}
static inline vuint vuint_load_8(const uint8_t *from) {
    return (vuint)V(cvtepu8_epi32)(_mm_loadu_si128((const __m128i *)from));
}
static inline vuint vuint_load_16(const uint16_t *from) {
    return (vuint)V(cvtepu16_epi32)(_mm256_loadu_si256((const __m256i *)from));
}
static inline void vuint_store_16(uint16_t *to, vuint a) {
    _mm256_storeu_si256((__m256i *)to, V(cvtepi32_epi16)((vbits)a));
}
static inline void vuint_store_8(uint8_t *to, vuint a) { _mm_storeu_si128((__m128i *)to, V(cvtepi32_epi8)((vbits)a)); }
#endif

/* In a mask's bits, the first lane is the lowest. */
#if CNB_LANES == 1 || CNB_LANES == 16
static inline vmask vmask_and(vmask a, vmask b) { return a & b; }
static inline vmask vmask_or(vmask a, vmask b) { return a | b; }
static inline vmask vmask_without(vmask a, vmask b) { return a & (a ^ b); }
static inline uint32_t vmask_bits(vmask a) { return a; }
#else
static inline vmask vmask_and(vmask a, vmask b) { return V(and_ps)(a, b); }
static inline vmask vmask_or(vmask a, vmask b) { return V(or_ps)(a, b); }
static inline vmask vmask_without(vmask a, vmask b) { return V(andnot_ps)(b, a); }
static inline uint32_t vmask_bits(vmask a) { return (uint32_t)V(movemask_ps)(a); }
#endif
/* clang-format on */

#if CNB_LANES == 4 || CNB_LANES == 8
/* AVX2's own gather is slower than this on AMD's processors. */
static inline vuint vuint_gather_bytes(const void *from, vuint offset) {
    vuint values = {0};
    for (int lane = 0; lane < CNB_LANES; lane++) {
        uint32_t value;
        memcpy(&value, (const char *)from + offset[lane], sizeof value);
        values[lane] = value;
    }
    return values;
}

/* Narrow stores keep each lane's low bits. */
static inline void vuint_store_16(uint16_t *to, vuint a) {
    const simde__m128i halves = narrow(a & 0xffff);
    memcpy(to, &halves, sizeof *to * CNB_LANES);
}

static inline void vuint_store_8(uint8_t *to, vuint a) {
    const simde__m128i halves = narrow(a & 0xff), bytes = simde_mm_packus_epi16(halves, halves);
    memcpy(to, &bytes, CNB_LANES);
}
#endif

#if CNB_LANES > 1
static inline vuint vuint_select(vmask mask, vuint yes, vuint no) {
    return (vuint)vfloat_select(mask, (vfloat)yes, (vfloat)no);
}
#endif

static inline vuint vuint_gather(const uint32_t *from, vuint index) {
    return vuint_gather_bytes(from, index * 4);
}

/* Gathers the two words at each index into memory. If several vectors are fetched before the first is read, this is
 * much quicker than gathers on AMD's processors. The stores are volatile so that they are not made a vector. */
static inline void cnb_fetch_pairs(const uint32_t *restrict from, const uint32_t *restrict index,
                                   volatile uint64_t *restrict pairs) {
#pragma GCC unroll 16
    for (int lane = 0; lane < CNB_LANES; lane++) {
        uint64_t pair;
        memcpy(&pair, from + index[lane], sizeof pair);
        pairs[lane] = pair;
    }
}

/* The first or second word of each of a vector of pairs. */
static inline vuint vuint_of_pairs(const uint64_t *pairs, int second) {
#if CNB_LANES == 1
    return (uint32_t)(*pairs >> 32 * second);
#else
    typedef uint64_t vwide __attribute__((vector_size(8 * CNB_LANES)));
    vwide wide;
    memcpy(&wide, pairs, sizeof wide);
    return __builtin_convertvector(wide >> 32 * second, vuint);
#endif
}

static inline vfloat vfloat_gather(const float *from, vuint index) {
    return vfloat_of_bits(vuint_gather_bytes(from, index * 4));
}

/* The lanes, of the vector that starts at `row`, that are within a column of `count` rows. */
static inline vmask vmask_rows(size_t row, size_t count) {
    return vfloat_less(vfloat_from((vint)vuint_count_from(0)), vfloat_splat((float)(int32_t)(count - row)));
}

/* A gather from the one vector that starts at `from`, which is far quicker. An index beyond it gives one of its lanes.
 */
static inline vuint vuint_pick(const uint32_t *from, vuint index) {
#if CNB_LANES == 16
    return (vuint)V(permutexvar_epi32)((vbits)index, (vbits)vuint_load(from));
#elif CNB_LANES == 8
    return (vuint)V(permutevar8x32_epi32)((vbits)vuint_load(from), (vbits)index);
#else
    return vuint_gather(from, index & (CNB_LANES - 1));
#endif
}

static inline vfloat vfloat_pick(const float *from, vuint index) {
    return vfloat_of_bits(vuint_pick((const void *)from, index));
}

/* The lanes in which any of `bits` is set. They are among the lowest 31. */
static inline vmask vuint_has(vuint a, uint32_t bits) {
    return vfloat_less(vfloat_splat(0), vfloat_from((vint)(a & bits)));
}

static inline vfloat vfloat_abs(vfloat a) {
    return vfloat_of_bits(vfloat_bits(a) & 0x7fffffffU);
}

/* The greatest lane. */
static inline float vfloat_most(vfloat a) {
#if CNB_LANES == 16
    return V(reduce_max_ps)(a);
#else
    float lanes[CNB_LANES];
    vfloat_store(lanes, a);
    for (int lane = 1; lane < CNB_LANES; lane++)
        lanes[0] = lanes[lane] > lanes[0] ? lanes[lane] : lanes[0];
    return lanes[0];
#endif
}

/* Moves the lanes that `kept` has to the front, in order. The rest mean nothing. */
static inline vuint vuint_compress(vmask kept, vuint a) {
#if CNB_LANES == 16
    return (vuint)V(mask_compress_epi32)((vbits)a, kept, (vbits)a);
#else
    const uint32_t bits = vmask_bits(kept);
    if ((bits & (bits + 1)) == 0)
        return a;
    uint32_t lanes[CNB_LANES];
    vuint_store(lanes, a);
    for (uint32_t lane = 0, next = 0; lane < CNB_LANES; next += bits >> lane++ & 1)
        lanes[next] = lanes[lane];
    return vuint_load(lanes);
#endif
}

static inline vfloat vfloat_compress(vmask kept, vfloat a) {
    return vfloat_of_bits(vuint_compress(kept, vfloat_bits(a)));
}

static inline void vint_store_16(int16_t *to, vint a) {
    vuint_store_16((uint16_t *)to, (vuint)a);
}

static inline vfloat vfloat_clamp(vfloat a, float least, float most) {
    return vfloat_min(vfloat_max(a, vfloat_splat(least)), vfloat_splat(most));
}

static inline vfloat vfloat_mix(vfloat a, vfloat b, vfloat share) {
    return a + (b - a) * share;
}

/* Rises smoothly from 0 at 0 to 1 at 1, and is level beyond. */
static inline vfloat vfloat_ease(vfloat a) {
    const vfloat t = vfloat_clamp(a, 0, 1);
    return t * t * (3.0f - 2.0f * t);
}

static inline vfloat vfloat_length(vfloat x, vfloat y) {
    return vfloat_sqrt(x * x + y * y);
}

/* Scrambles each lane. The constants are those of Chris Wellons's lowbias32. */
static inline vuint vuint_hash(vuint a) {
    a = (a ^ a >> 16) * 0x7feb352dU;
    a = (a ^ a >> 15) * 0x846ca68bU;
    return a ^ a >> 16;
}

/* The `count` bits from `lowest` up, as a number between 0 and 1. */
static inline vfloat vfloat_unit(vuint bits, int lowest, int count) {
    return (vfloat_from((vint)(bits >> lowest & ((1U << count) - 1))) + 0.5f) * (1.0f / (float)(1U << count));
}
