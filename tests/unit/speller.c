#include "unit/speller.h"

#include <string.h>

static void write_rule(FILE *to, const spelling *how, int n)
{
    for (int column = 0; how->rule && column < n; column++)
        fprintf(to, "%s%s", how->rule, column + 1 < n ? "" : "+\n");
}

static const char *spell_cell(const spelling *how, char cell)
{
    return cell == 'Q' ? how->queen : cell == '.' ? how->free : "x";
}

static void write_grid(FILE *to, const spelling *how, int n, const char *cells)
{
    for (int row = how->column_labels ? -1 : 0; row < n; row++) {
        write_rule(to, how, n);
        fputs(how->before, to);
        if (how->row_labels)
            fprintf(to, "%.0d%s", row < 0 ? 0 : n - row, how->between);
        for (int column = 0; column < n; column++)
            fprintf(to, "%s%s", row < 0 ? (char[]){(char)('a' + column), 0} : spell_cell(how, cells[row * n + column]),
                    column + 1 < n ? how->between : how->after);
        fputc('\n', to);
    }
    write_rule(to, how, n);
}

static void write_array(FILE *to, const spelling *how, int n, const char *cells)
{
    for (int i = 0; i < n * n; i++)
        fprintf(to, "%s%s%s%s",
                !i      ? "["
                : i % n ? ""
                        : ", ",
                i % n ? how->between : how->before, spell_cell(how, cells[i]), (i + 1) % n ? "" : how->after);
    fputs("]\n", to);
}

static int column_of(int n, const char *cells, int row)
{
    const char *first = cells + (size_t)row * n, *queen = memchr(first, 'Q', n);
    return queen ? (int)(queen - first) : -1;
}

/* In `queen`, R and C stand for the row and the column, F and K for a chess square's letter and number. Without R or K,
 * a row that has no queen is written too. */
static void write_list(FILE *to, const spelling *how, int n, const char *cells)
{
    for (const char *c = how->before; *c; c++)
        *c == 'N' ? fprintf(to, "%d", n) : fputc(*c, to);
    for (int row = 0, items = 0; row < n; row++) {
        int column = column_of(n, cells, row);
        if (column < 0 && strpbrk(how->queen, "RK"))
            continue;
        fputs(items++ ? how->between : "", to);
        for (const char *c = how->queen; *c; c++)
            strchr("RCK", *c) ? fprintf(to, "%d",
                                        *c == 'R'   ? row
                                        : *c == 'C' ? column
                                                    : n - row)
                              : fputc(*c == 'F' ? 'a' + column : *c, to);
    }
    fprintf(to, "%s\n", how->after);
}

static void write_fen(FILE *to, const spelling *how, int n, const char *cells)
{
    for (int row = 0; row < n; row++) {
        int column = column_of(n, cells, row);
        fprintf(to, "%.0d%s%.0d%s", column < 0 ? n : column, column < 0 ? "" : "Q", column < 0 ? 0 : n - 1 - column,
                row + 1 < n ? "/" : how->after);
    }
    fputc('\n', to);
}

static void write_model(FILE *to, const spelling *how, int n, const char *cells)
{
    for (int i = 0; i < n * n; i++)
        fprintf(to, "%s%d ", !i ? how->before : i % 20 ? "" : how->between, cells[i] == 'Q' ? i + 1 : -i - 1);
    fputs("0\n", to);
}

#define GRID(name_, holds_, queen_, free_, before_, between_, after_)                                                 \
    .name = (name_), .write = write_grid, .holds = (holds_), .queen = (queen_), .free = (free_), .before = (before_), \
    .between = (between_), .after = (after_)
#define LIST(name_, write_, holds_, before_, item, between_, after_)                             \
    .name = (name_), .write = (write_), .holds = (holds_), .queen = (item), .before = (before_), \
    .between = (between_), .after = (after_)

const spelling spellings[] = {
    {GRID("dots", ANY_BOARD, "Q", ".", "", "", "")},
    {GRID("spaced", ANY_BOARD, "q", ".", "  ", " ", " ")},
    {GRID("symbols", ANY_BOARD, "\u265b", "\u00b7", "", " ", "")},
    {GRID("underscores", SOME_QUEENS, "Q", "_", "", " ", " ")},
    {GRID("dashes", SOME_QUEENS, "Q", "-", "", "", "")},
    {GRID("bits", SOME_QUEENS, "1", "0", "", "", "")},
    {GRID("CSV of bits", SOME_QUEENS, "1", "0", "", ",", "")},
    {GRID("CSV of dots", ANY_BOARD, "Q", ".", "\"", "\",\"", "\"")},
    {GRID("CSV", ANY_BOARD, "Q", "", "", ",", "")},
    {GRID("CSV of ones", ANY_BOARD, "1", "", "", ",", "")},
    {GRID("semicolons", ANY_BOARD, "Q", "", "", ";", "")},
    {GRID("tabs", ANY_BOARD, "Q", "", "", "\t", "")},
    {GRID("bars", ANY_BOARD, "Q", "", "", "|", "")},
    {GRID("table", ANY_BOARD, "Q", " ", "|", "|", "|")},
    {GRID("ruled table", ANY_BOARD, "Q", " ", "| ", " | ", " |"), .rule = "+---"},
    {GRID("boxed cells", ANY_BOARD, "Q", " ", "[", "][", "]")},
    {GRID("diagram", ANY_BOARD, "Q", ".", "", " ", ""), .row_labels = true, .column_labels = true},
    {GRID("diagram of bits", SOME_QUEENS, "1", "0", "", " ", ""), .row_labels = true},
    {GRID("spreadsheet", ANY_BOARD, "Q", "", "", ",", ""), .row_labels = true, .column_labels = true},
    {GRID("ruled diagram", ANY_BOARD, "Q", " ", "| ", " | ", " |"), .rule = "+---", .row_labels = true,
     .column_labels = true},
    {GRID("hashes", ALL_QUEENS, "Q", "#", "", "", "")},
    {GRID("stars", ALL_QUEENS, "Q", "*", "", " ", "")},
    {LIST("JSON rows", write_array, ANY_BOARD, "\"", "Q", "", "\""), .free = "."},
    {LIST("matrix", write_array, SOME_QUEENS, "[", "1", ", ", "]"), .free = "0"},
    {LIST("truths", write_array, SOME_QUEENS, "[", "True", ", ", "]"), .free = "False"},
    {LIST("columns", write_list, SOME_QUEENS, "", "C", " ", "")},
    {LIST("array", write_list, SOME_QUEENS, "q = [", "C", ", ", "];")},
    {LIST("squares", write_list, ALL_QUEENS, "", "FK", " ", "")},
    {LIST("CSPLib", write_list, SOME_QUEENS, "letting n = N\nletting init = [", "[R, C]", ", ", "]")},
    {LIST("FEN", write_fen, SOME_QUEENS, "", "", "", " w - - 0 1")},
    {LIST("digits", write_list, ALL_QUEENS, "", "C", "", "")},
    {LIST("pairs", write_list, ALL_QUEENS, "[", "(R, C)", ", ", "]")},
    {LIST("facts", write_list, ALL_QUEENS, "", "queen(R,C)", " ", "")},
    {LIST("assignments", write_list, ALL_QUEENS, "", "x[R] = C", "\n", "")},
    {LIST("dictionary", write_list, ALL_QUEENS, "{", "R: C", ", ", "}")},
    {LIST("sentences", write_list, ALL_QUEENS, "", "row R, column C", "\n", "")},
    {LIST("DIMACS", write_model, ALL_QUEENS, "s SATISFIABLE\nv ", "", "\nv ", "")},
};

const int spelling_count = sizeof spellings / sizeof *spellings;
