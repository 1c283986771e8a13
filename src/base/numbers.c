#include "base/numbers.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

nq_digits nq_decimal(nq_u128 value)
{
    nq_digits digits = {{0}};
    char *end = digits.text + sizeof digits.text - 1, *first = end;
    do
        *--first = (char)('0' + (int)(value % 10));
    while (value /= 10);
    memmove(digits.text, first, end - first + 1);
    return digits;
}

bool nq_take_number(const char **text, int base, uint64_t most, uint64_t *value)
{
    const char *begin = *text;
    char *end;
    errno = 0;
    *value = strtoull(begin, &end, base);
    *text = end;
    return isxdigit((unsigned char)*begin) && end > begin && !errno && *value <= most;
}

bool nq_parse_decimal(const char *text, size_t length, nq_u128 *value)
{
    const nq_u128 most = ~(nq_u128)0;
    nq_u128 sum = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned digit = (unsigned char)text[i] - (unsigned)'0';
        if (digit > 9 || sum > most / 10 || sum * 10 > most - digit)
            return false;
        sum = sum * 10 + digit;
    }
    *value = sum;
    return length > 0;
}

size_t nq_last_at_most(const void *items, size_t count, size_t item_bytes, uint64_t bound)
{
    size_t low = 0;
    for (size_t high = count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        uint64_t value;
        memcpy(&value, (const char *)items + middle * item_bytes, sizeof value);
        *(value <= bound ? &low : &high) = middle;
    }
    return low;
}
