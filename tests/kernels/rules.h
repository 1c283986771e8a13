/* The units of the split with symmetry, written from docs/units.md alone. It shares no code with the program. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { RULE_MOST_MEMBERS = 8 };

typedef struct {
    int n, queens, parity, gap, members;
    unsigned fixed[RULE_MOST_MEMBERS];
    uint64_t first_unit, units;
} rule_family;

/* One member of a unit at one turn: the solutions whose queens of that colour stand in exactly those rows. */
typedef struct {
    const rule_family *family;
    int member, weight;
    int colour; /* 0 for dark, which is the parity of the rows whose queens stand in even columns */
    uint32_t rows;
} rule_pattern;

enum { RULE_MOST_PATTERNS = RULE_MOST_MEMBERS * 32 };

/* In order. The caller frees the array. */
rule_family *rule_families(int n, size_t *count);

/* Lists the patterns of a family's unit that have a weight, and returns how many they are. */
int rule_patterns(const rule_family *family, uint64_t unit, rule_pattern *patterns);

/* A solution weighs its pattern's weight, times the lesser of these for the colour's even and odd columns. */
int rule_column_weight(const rule_pattern *pattern, unsigned columns, int parity);

unsigned rule_key(const rule_family *family, unsigned set, int parity);
