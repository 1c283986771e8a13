/* Quantities as people read them. Each is returned by value, so that nq_bytes_text(x).text can go to printf. */
#pragma once

#include <stddef.h>

#define NQ_BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    char text[48];
} nq_short_text;

nq_short_text nq_bytes_text(double bytes);
nq_short_text nq_duration_text(double seconds);
/* 12.3k, 4.56M */
nq_short_text nq_quantity_text(double value);

/* Copies a name so that it is safe in a record and in JSON: cut to fit, with '?' for all but printable ASCII. */
void nq_copy_name(char *to, size_t room, const char *name);
