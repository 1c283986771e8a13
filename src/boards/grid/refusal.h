/* The error messages for rows that make no board. */
#pragma once

#include "boards/grid/attempt.h"
#include "boards/notations/notation.h"

/* For a grid that is not square, or has an unknown character. The reader's memory has its rows. */
nq_status nq_refuse_grid(nq_reader *r, const nq_attempt *grid, nq_error *err);

/* For rows that make one board in one dialect, and another in another. */
nq_status nq_refuse_two_readings(const nq_reader *r, const nq_attempt *one, const nq_attempt *other, nq_error *err);
