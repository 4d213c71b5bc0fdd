/* Text in memory. Numbers come from integers, so no locale can reach them.
 * Each cnb_put function writes at a cursor that has room, and returns the cursor after it. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline char *cnb_put(char *at, const char *words) {
    return mempcpy(at, words, strlen(words));
}

/* The last `count` digits. */
static inline char *cnb_put_digits(char *at, uint64_t value, int count) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                                "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    int left = count;
    for (; left >= 2; left -= 2, value /= 100)
        memcpy(at + left - 2, pairs + 2 * (value % 100), 2);
    if (left)
        *at = (char)('0' + value % 10);
    return at + count;
}

static inline char *cnb_put_whole(char *at, uint64_t value) {
    int count = 1;
    for (uint64_t power = 10; count < 19 && value >= power; power *= 10)
        count++;
    return cnb_put_digits(at, value, count);
}

/* 12345 with 2 places is 123.45. */
static inline char *cnb_put_decimal(char *at, int64_t value, int places) {
    static const uint64_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000};
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    if (value < 0)
        *at++ = '-';
    at = cnb_put_whole(at, size / powers[places]);
    *at++ = '.';
    return cnb_put_digits(at, size % powers[places], places);
}
