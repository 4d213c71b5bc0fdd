#include <conurb/stars.h>

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { STAR_BYTES = 6 };

__asm__(".pushsection .rodata\n"
        ".balign 4\n"
        "catalogue_bytes: .int 1f - catalogue\n"
        "catalogue: .incbin \"" CNB_STAR_CATALOGUE "\"\n"
        "1:\n"
        ".popsection");
__attribute__((visibility("hidden"))) extern const uint32_t catalogue_bytes;
__attribute__((visibility("hidden"))) extern const uint8_t catalogue[];

size_t cnb_star_count(void) {
    return catalogue_bytes / STAR_BYTES;
}

cnb_star cnb_real_star(size_t rank) {
    const uint8_t *bytes = catalogue + rank * STAR_BYTES;
    return (cnb_star){.right_ascension = 2 * M_PI * (bytes[0] | bytes[1] << 8) / 65536,
                      .declination = M_PI * (bytes[2] | bytes[3] << 8) / 65535 - M_PI / 2,
                      .magnitude = bytes[4] / 25.0 - 2,
                      .colour_index = bytes[5] / 50.0 - 0.5};
}

cnb_star cnb_random_star(uint64_t seed, size_t rank) {
    const uint64_t key = rank, bits = XXH64(&key, sizeof key, seed);
    return (cnb_star){.right_ascension = 2 * M_PI * (double)(bits & 0xfffff) * 0x1p-20,
                      .declination = asin((double)(bits >> 20 & 0xfffff) * 0x1p-19 - 1),
                      .magnitude = cnb_real_star(rank).magnitude,
                      .colour_index = cnb_real_star((bits >> 40) % cnb_star_count()).colour_index};
}
