/* Draws solutions as one SVG picture. It needs no font for the queens, and boards/notations/svg.c can read it. */
#pragma once

#include <stdio.h>

#include "nqueens.h"

/* Every board of N=10 fits, and the file stays below two megabytes. */
enum { NQ_MOST_PICTURED = 1000 };

/* `columns` holds n bytes for each solution. The captions count columns from 1 if `one_based`. */
void nq_draw_picture(FILE *stream, const uint8_t *columns, int n, int count, bool one_based);
