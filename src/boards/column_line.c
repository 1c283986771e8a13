#include "boards/column_line.h"

#include <string.h>

char *nq_write_columns(char *to, const uint8_t *columns, int n)
{
    static const char words[NQ_MAX_N + 1][4] = {"0 ",  "1 ",  "2 ",  "3 ",  "4 ",  "5 ",  "6 ",  "7 ",  "8 ",
                                                "9 ",  "10 ", "11 ", "12 ", "13 ", "14 ", "15 ", "16 ", "17 ",
                                                "18 ", "19 ", "20 ", "21 ", "22 ", "23 ", "24 ", "25 ", "26 ",
                                                "27 ", "28 ", "29 ", "30 ", "31 ", "32 "};
    for (int row = 0; row < n; row++) {
        size_t column = columns[row];
        memcpy(to, words[column], sizeof *words);
        to += 2 + (column > 9);
    }
    to -= n > 0;
    *to = '\n';
    return to + 1;
}

char *nq_write_numbers(char *to, const uint8_t *columns, int n, bool one_based)
{
    if (!one_based)
        return nq_write_columns(to, columns, n);
    uint8_t numbers[NQ_MAX_N] = {0};
    for (int row = 0; row < n; row++)
        numbers[row] = (uint8_t)(columns[row] + 1);
    return nq_write_columns(to, numbers, n);
}
