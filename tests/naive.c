#include "naive.h"

#include <stdlib.h>
#include <string.h>

void naive_append(naive_list *list, const uint8_t *columns, int rows)
{
    if (list->count == list->room) {
        list->room = 2 * list->room + 64;
        naive_placement *more = realloc(list->items, list->room * sizeof *more);
        if (!more)
            abort();
        list->items = more;
    }
    naive_placement placement = {{0}};
    memcpy(placement.column, columns, rows);
    list->items[list->count++] = placement;
}

static bool fits(int n, const char *cells, const uint8_t *columns, int row, int column)
{
    for (int above = 0; above < row; above++)
        if (columns[above] == column || abs(columns[above] - column) == row - above)
            return false;
    for (int other = 0; cells && other < n; other++)
        if (cells[row * n + other] == (other == column ? 'x' : 'Q'))
            return false;
    return true;
}

static void place(naive_list *list, int n, int rows, const char *cells, uint8_t *columns, int row)
{
    if (row == rows) {
        naive_append(list, columns, rows);
        return;
    }
    for (int column = 0; column < n; column++)
        if (fits(n, cells, columns, row, column)) {
            columns[row] = (uint8_t)column;
            place(list, n, rows, cells, columns, row + 1);
        }
}

naive_list naive_solve(int n, int rows, const char *cells)
{
    naive_list list = {0};
    uint8_t columns[32] = {0};
    place(&list, n, rows, cells, columns, 0);
    return list;
}

bool naive_is_least(const naive_placement *solution, int n)
{
    naive_placement image = *solution;
    for (int turn = 0; turn < 4; turn++) {
        naive_placement turned = {{0}}, mirrored = {{0}};
        for (int row = 0; row < n; row++) {
            turned.column[image.column[row]] = (uint8_t)(n - 1 - row);
            mirrored.column[row] = (uint8_t)(n - 1 - image.column[row]);
        }
        if (memcmp(&turned, solution, n) < 0 || memcmp(&mirrored, solution, n) < 0)
            return false;
        image = turned;
    }
    return true;
}

unsigned naive_random(uint64_t *seed, unsigned bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return bound ? (unsigned)(*seed >> 33) % bound : 0;
}

void naive_random_board(uint64_t *seed, int n, char *cells)
{
    unsigned size = n * n, forbidden_in_100 = naive_random(seed, 40);
    for (unsigned i = 0; i < size; i++)
        cells[i] = naive_random(seed, 100) < forbidden_in_100 ? 'x' : '.';
    for (unsigned queens = naive_random(seed, 3); queens; queens--)
        cells[naive_random(seed, size)] = 'Q';
    cells[size] = '\0';
}
