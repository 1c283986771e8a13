/* Parsers for the values of options and operands. Each row of option_table.c names one. */
#pragma once

#include "cli/option.h"

/* Into an integer of any size, from `least` to `most`. */
nq_value_parser nq_parse_number;

/* The index of a word among the choices, in any letter case, into an integer of any size. */
nq_value_parser nq_parse_choice;

/* Any but the empty one, into a pointer. */
nq_value_parser nq_parse_text;

/* 90, 90s, 1.5m, 12h, 2d, HH:MM:SS or D-HH:MM:SS, into a double of at least `least` seconds. */
nq_value_parser nq_parse_duration;

/* As Slurm writes it: 192000 or 192000M, 256G, 1.5T. These are powers of 1024, also with a B or iB after them. */
nq_value_parser nq_parse_memory;

/* 3 or 2-4,9, with none above `most`, into an nq_number_list. */
nq_value_parser nq_parse_number_list;

/* Such a list and /K, into an nq_parts. */
nq_value_parser nq_parse_parts;

/* 0,4,7 or, as list prints it, "0 4 7", into an nq_lines. */
nq_value_parser nq_parse_lines;

/* Two or three different characters in UTF-8, into an nq_alphabet. */
nq_value_parser nq_parse_cells;

/* N rows of N characters Q, dot and x, with slashes between them, into a pointer. */
nq_value_parser nq_parse_grid;

/* A number of records or "all", and a format of shards. */
nq_value_parser nq_parse_sample, nq_parse_shards;

/* N or A..B, up to `most`. */
nq_status nq_parse_sizes(const char *text, int most, nq_options *options, nq_error *err);
