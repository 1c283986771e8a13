/* Small tools for text: quantities as people read them, names, and lists of names. Texts are returned by value, so that
 * nq_bytes_text(x).text can go to printf. */
#pragma once

#include "base/numbers.h"

#define NQ_BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    char text[48];
} nq_short_text;

nq_short_text nq_bytes_text(double bytes);
nq_short_text nq_duration_text(double seconds);
/* "2026-12-29T05:04:24Z" for a Unix time. It is empty for 0, and for what is no date. */
nq_short_text nq_date_text(double unix_s);
/* With at least so many digits that count, and never an exponent: 0.00278, 5784. The value is not negative. */
nq_short_text nq_decimal_text(double value, int digits);
/* 12.3k, 4.56M */
nq_short_text nq_quantity_text(double value);

/* Copies a name so that it is safe in a record and in JSON: cut to fit, with '?' for all but printable ASCII. */
void nq_copy_name(char *to, size_t room, const char *name);

/* How many bytes the control character at `text` has, or 0 if there is none. A terminal would obey it. */
static inline int nq_control_bytes(const char *text)
{
    const unsigned char *c = (const unsigned char *)text;
    return (*c && *c < ' ') || *c == 0x7f ? 1 : *c == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0 ? 2 : 0;
}

/* Leaves out a line's byte order mark, and the spaces, CR and newline at its end. Returns the length that is left. */
size_t nq_trim_line(const char **line, size_t length);

/* A list of names, such as the values of an option: gives the one with that index, or NULL just beyond the last. */
typedef const char *(*nq_names)(int index);

/* The index of a name, in any letter case, or -1. */
int nq_names_find(nq_names names, const char *name);

typedef struct {
    char text[256];
} nq_phrase;

/* "text, bytes or zstd" */
nq_phrase nq_names_text(nq_names names);

static inline const char *nq_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Rounded down to a tenth, so that only the whole is 100. */
static inline double nq_percent_of(double share, bool is_whole)
{
    return is_whole ? 100 : (double)(int)NQ_MIN(NQ_MAX(1000 * share, 0), 999) / 10;
}

static inline double nq_percent(uint64_t part, uint64_t whole)
{
    return nq_percent_of((double)part / (double)NQ_MAX(whole, 1), part >= whole);
}
