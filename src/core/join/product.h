/* The product of the two colours: the sum, over the cells of their matrices, of one colour's pairs times the other's
 * times a factor. Both forms of the split count their units with it.
 *
 * The colour with fewer queens goes first and fills a matrix. The other is joined band by band against that. The probes
 * of each colour stand in the columns of the board that the other's lanes leave, so the rows of one matrix are the
 * columns of the other. */
#pragma once

#include "core/join/loops.h"

/* Each colour has its lanes laid out, and its quarter loaded with the rows of its probes. */
typedef struct {
    uint64_t unit; /* for messages */
    const nq_colour *many, *few;
    int few_count; /* `few` is an array, whose matrices are added up */
    const nq_factors *factors;
    const int *row_spread; /* for each row of many's matrix, the widest column pattern that it is part of */
    int needed_spread;     /* a row with less has no pairs (spread.h) */
} nq_product;

/* One of `count` passes over a colour's probes. It takes every count-th of them, in the order of listing. */
typedef struct {
    unsigned index, count;
    uint64_t listed;
} nq_probe_pass;

/* What a thread works out products with. Starts zeroed, but for its setup. */
typedef struct {
    const nq_setup *setup;
    nq_sampling *sampling; /* if given, only one random band of each colour is joined, and the total means nothing */
    nq_probe_pass few_pass, many_pass;
    nq_band band; /* between products, its probes are free for use as a scratch list */
    nq_buffer cells, band_weights, band_cells;
} nq_multiplier;

nq_status nq_multiply(nq_multiplier *multiplier, const nq_product *product, nq_u128 *total, nq_error *err);
void nq_multiplier_free(nq_multiplier *multiplier);
