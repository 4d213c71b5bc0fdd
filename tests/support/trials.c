#include "support/trials.h"

#include <math.h>
#include <sys/mman.h>

/* Both sizes are whole pages on any system. */
enum { MOST_ARRAYS = 48, SLOT_BYTES = 1 << 18, FENCE_BYTES = 1 << 16 };

/* Ragged at every vector width, and on either side of the 128 points that some kernels take at a time. */
static const struct {
    uint32_t count, columns, rows;
} sizes[] = {{0, 2, 2},
             {1, 3, 3},
             {2, 4, 9},
             {3, 5, 2},
             {4, 7, 6},
             {5, 8, 17},
             {7, 9, 4},
             {8, 15, 5},
             {9, 16, 16},
             {15, 17, 3},
             {16, 18, 33},
             {17, 19, 7},
             {31, 31, 20},
             {33, 33, 31},
             {47, 48, 47},
             {64, 127, 6},
             {65, 128, 8},
             {127, 261, 5},
             {257, 6, 259},
             {299, 2, 40},
             {32, 80, 80},
             {128, 3, 128},
             {MOST_TRIAL_ROWS, 131, 135}};

/* An array can touch only one of its fences, so each trial is run both ways. The rubbish differs too: as floats, it is
 * tiny numbers and then NaNs. */
static const struct {
    bool at_end;
    unsigned char rubbish;
} placings[] = {{true, 0xa5}, {false, 0xff}};

static struct {
    unsigned char *slots;
    size_t placing, array_count;
    struct {
        const void *bytes;
        size_t compared;
    } arrays[MOST_ARRAYS];
    uint64_t digest;
} under_way;

static unsigned char *slot(size_t index) {
    return under_way.slots + FENCE_BYTES + index * (SLOT_BYTES + FENCE_BYTES);
}

/* Pages that cannot be touched catch what a sanitizer misses, such as a gather's reads. */
static void fence_slots(void) {
    under_way.slots = mmap(NULL, FENCE_BYTES + (size_t)MOST_ARRAYS * (SLOT_BYTES + FENCE_BYTES), PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(under_way.slots != MAP_FAILED, "out of memory");
    for (size_t i = 0; i < MOST_ARRAYS; i++)
        assert_int_equal(mprotect(slot(i), SLOT_BYTES, PROT_READ | PROT_WRITE), 0);
}

void *trial_bytes(size_t compared, size_t room) {
    const size_t index = under_way.array_count++;
    REQUIRE(index < MOST_ARRAYS && room <= SLOT_BYTES, "too many arrays, or too large a one");
    unsigned char *bytes = slot(index) + (placings[under_way.placing].at_end ? SLOT_BYTES - room : 0);
    under_way.arrays[index].bytes = bytes;
    under_way.arrays[index].compared = compared;
    return memset(bytes, placings[under_way.placing].rubbish, room);
}

void *column(const trial *run, size_t value_size) {
    return trial_bytes(run->count * value_size, (run->count + CNB_MAX_LANES) * value_size);
}

void compare_bits(const void *bytes, size_t size) {
    const uint64_t both[2] = {under_way.digest, cnb_hash_bytes(bytes, size)};
    under_way.digest = cnb_hash_bytes(both, sizeof both);
}

static uint64_t digest_of_trial(void (*check)(trial *), cnb_isa isa, uint32_t number) {
    under_way.array_count = 0;
    under_way.digest = 0;
    check(&(trial){cnb_kernels_for(isa, NULL),
                   number,
                   sizes[number].count,
                   sizes[number].columns,
                   sizes[number].rows,
                   {(uint64_t)number << 32}});
    for (size_t i = 0; i < under_way.array_count; i++)
        compare_bits(under_way.arrays[i].bytes, under_way.arrays[i].compared);
    return under_way.digest;
}

void run_trials(void (*check)(trial *)) {
    if (!under_way.slots)
        fence_slots();
    for (under_way.placing = 0; under_way.placing < CNB_COUNT_OF(placings); under_way.placing++) {
        for (uint32_t i = 0; i < CNB_COUNT_OF(sizes); i++) {
            const uint64_t scalar = digest_of_trial(check, CNB_ISA_SCALAR, i);
            for (int isa = 0; isa < CNB_ISA_COUNT; isa++)
                REQUIRE(isa == CNB_ISA_SCALAR || !cnb_cpu_has(isa) || digest_of_trial(check, isa, i) == scalar,
                        "%s and scalar differ, on %u rows or %u by %u points", cnb_isa_name(isa), sizes[i].count,
                        sizes[i].columns, sizes[i].rows);
        }
    }
}

double draw(trial *run, double least, double most) {
    return random_between(&run->random, least, most);
}

void expect_near(double found, double expected, double tolerance, const char *what, int line) {
    REQUIRE(fabs(found - expected) <= tolerance, "line %d: %s is %.9g, and not within %g of %.9g", line, what, found,
            tolerance, expected);
}
