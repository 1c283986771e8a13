/* Random boards, in every spelling: each reads back as itself, and no damaged one passes for another without a word. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "boards/checker.h"
#include "boards/puzzle.h"
#include "naive.h"
#include "unit/check.h"
#include "unit/speller.h"

enum { MOST_TEXT = 1 << 15 };

typedef struct {
    char bytes[MOST_TEXT];
} text;

static const char *pick(uint64_t *seed, const char *const *choices, size_t count)
{
    return choices[naive_random(seed, (unsigned)count)];
}

static void append(text *t, const char *more)
{
    size_t length = strlen(t->bytes);
    snprintf(t->bytes + length, sizeof t->bytes - length, "%s", more);
}

static void append_board(text *t, const spelling *how, int n, const char *cells)
{
    size_t length = strlen(t->bytes);
    FILE *stream = fmemopen(t->bytes + length, sizeof t->bytes - length, "w");
    REQUIRE(stream != NULL);
    how->write(stream, how, n, cells);
    fclose(stream);
}

/* A slip of the hand, or of a copy: a character or a line is lost, added or changed, or the end is cut off. */
static void damage(uint64_t *seed, text *t)
{
    static const char characters[] = "Q.x?#,0 7\n|-";
    char *at = t->bytes + naive_random(seed, (unsigned)strlen(t->bytes)), *line = at;
    while (line > t->bytes && line[-1] != '\n')
        line--;
    char *next_line = strchr(line, '\n') + 1, other = characters[naive_random(seed, sizeof characters - 1)];
    unsigned kind = naive_random(seed, 6);
    char *from = (char *[]){at + 1, at, at, next_line, line, at + strlen(at)}[kind],
         *to = (char *[]){at, at + 1, at, line, next_line, at}[kind];
    memmove(to, from, strlen(from) + 1);
    if (kind == 1 || kind == 2)
        *at = other;
}

typedef struct {
    nq_status status;
    bool has_word; /* a warning, or a note on a line that was passed over or on queens that attack each other */
    nq_puzzle puzzle;
    nq_error error;
} outcome;

static void hear(void *context, bool warning, const char *sentence)
{
    (void)warning, (void)sentence;
    ((outcome *)context)->has_word = true;
}

static outcome read_puzzle(text *t)
{
    outcome o = {.status = NQ_ERR_INPUT};
    nq_other_lines others = {0};
    FILE *stream = fmemopen(t->bytes, strlen(t->bytes), "r");
    if (stream) {
        o.status =
            nq_puzzle_read("b", stream, (nq_reading){.n = -1, .listener = {hear, &o}}, &o.puzzle, &others, &o.error);
        fclose(stream);
    }
    o.has_word |= others.count || nq_puzzle_find_attack(&o.puzzle, (nq_queen[2]){{0}});
    return o;
}

/* Its queens have different columns, but may attack each other. */
static int random_puzzle(uint64_t *seed, const spelling *how, char *cells)
{
    int n = naive_random(seed, 20) ? 3 + (int)naive_random(seed, 10) : 26, shift = (int)naive_random(seed, n);
    memset(cells, '.', (size_t)n * n);
    cells[n * n] = '\0';
    for (unsigned holes = how->holds == ANY_BOARD ? naive_random(seed, n) : 0; holes; holes--)
        cells[naive_random(seed, n * n)] = 'x';
    for (unsigned row = 0, chance = naive_random(seed, 4); row < (unsigned)n; row++)
        if (naive_random(seed, 3) < chance)
            cells[row * n + (shift + (n % 2 ? 2 : n - 1) * row) % n] = 'Q';
    return n;
}

static bool is_same(const outcome *o, const char *cells)
{
    return o->status == NQ_OK && !strcmp(nq_puzzle_cells(&o->puzzle).text, cells);
}

TEST(a_board_to_complete_reads_back_in_every_spelling)
{
    static const char *const above[] = {"",
                                        "\n",
                                        "\xef\xbb\xbf",
                                        "# a note\n",
                                        "sep=;\n",
                                        "My puzzle\n",
                                        "Board 3,,,\n\n",
                                        "Nauck, 1850\n===========\n",
                                        "Puzzle #1:\n"};
    static const char *const below[] = {"", "\n\n", "# the end\n", "```\n"};
    uint64_t seed = 1850;
    for (const spelling *how = spellings; how < spellings + spelling_count; how++)
        for (int round = 0; how->holds != ALL_QUEENS && round < 150; round++) {
            char cells[NQ_MAX_N * NQ_MAX_N + 1];
            int n = random_puzzle(&seed, how, cells);
            static text t;
            t.bytes[0] = '\0';
            append(&t, pick(&seed, above, NQ_LENGTH(above)));
            append_board(&t, how, n, cells);
            append(&t, pick(&seed, below, NQ_LENGTH(below)));
            for (char *c = t.bytes; round % 4 == 0 && (c = strchr(c, '\n'));)
                *c = '\r';
            outcome o = read_puzzle(&t);
            if (!is_same(&o, cells))
                printf("%s:\n%s\n%s\n", how->name, t.bytes, o.error.message);
            REQUIRE(is_same(&o, cells));
        }
}

/* Leaves out what means nothing in that spelling. In a list, that is all but its numbers. */
static void reduce(text *t, const spelling *how)
{
    char *to = t->bytes;
    for (const char *c = t->bytes; *c; c++) {
        bool begins_number = to == t->bytes || to[-1] == ' ';
        if (how->free && !strchr(" \n\"", *c))
            *to++ = (char)(*c | 0x20);
        else if (!how->free && strchr("-0123456789Q/", *c) && !(begins_number && *c == '0' && isdigit(c[1])))
            *to++ = *c;
        else if (!how->free && *c != '0' && !begins_number)
            *to++ = ' ';
    }
    to -= to > t->bytes && to[-1] == ' ';
    *to = '\0';
}

/* A dot that becomes a queen is no damage that a reader could see: the text is then simply that of another board. */
static bool is_a_spelling_of(const text *t, const spelling *how, const nq_puzzle *puzzle)
{
    static text given, same;
    given = *t;
    reduce(&given, how);
    for (int with_q = 0; with_q < 2; with_q++) {
        spelling variant = *how;
        variant.queen = with_q && how->free ? "Q" : how->queen;
        same.bytes[0] = '\0';
        append_board(&same, &variant, puzzle->n, nq_puzzle_cells(puzzle).text);
        reduce(&same, how);
        if (!strcmp(given.bytes, same.bytes))
            return true;
    }
    return false;
}

TEST(a_damaged_board_is_not_read_as_another_without_a_word)
{
    uint64_t seed = 79;
    int refused = 0;
    for (const spelling *how = spellings; how < spellings + spelling_count; how++)
        for (int round = 0; how->holds != ALL_QUEENS && round < 400; round++) {
            char cells[NQ_MAX_N * NQ_MAX_N + 1];
            int n = random_puzzle(&seed, how, cells);
            static text t;
            t.bytes[0] = '\0';
            append_board(&t, how, n, cells);
            damage(&seed, &t);
            outcome o = read_puzzle(&t);
            refused += o.status == NQ_ERR_INPUT;
            /* If all is cut off but a character or two, that is a board of one cell. */
            bool is_fine = o.status == NQ_ERR_INPUT ||
                           (o.status == NQ_OK && (o.has_word || strlen(t.bytes) < sizeof "|Q| " || is_same(&o, cells) ||
                                                  is_a_spelling_of(&t, how, &o.puzzle)));
            if (!is_fine)
                printf("%s:\n%s\nis read as %s\n", how->name, t.bytes, nq_puzzle_rows(&o.puzzle).text);
            CU_ASSERT(is_fine);
        }
    CU_ASSERT(refused > 1000);
}

typedef struct {
    nq_status status;
    int n;
    size_t boards;
    uint64_t others;
    nq_error error;
} verdict;

static verdict check(text *t)
{
    verdict v = {.status = NQ_ERR_INPUT};
    nq_checker checker = {.name = "f", .query.n = -1};
    nq_reading reading = {.n = -1, .is_list = true, .take = nq_checker_add, .context = &checker};
    nq_other_lines others = {0};
    FILE *stream = fmemopen(t->bytes, strlen(t->bytes), "r");
    if (stream) {
        v.status = nq_boards_read("f", stream, &reading, &others, &v.error);
        fclose(stream);
    }
    v.status = v.status == NQ_OK ? nq_checker_find_repeat(&checker, &v.error) : v.status;
    v.n = checker.query.n;
    v.boards = checker.solutions.count;
    v.others = others.count;
    nq_checker_free(&checker);
    return v;
}

typedef enum { RIGHT, ATTACKING, REPEATED, MISSING_A_QUEEN, WRONGS } wrong;

/* As a solver would, with remarks between the boards. The last board is wrong in that way. */
static void write_output(uint64_t *seed, const spelling *how, int n, const naive_list *list, wrong last, text *t)
{
    static const char *const heads[] = {"", "solver version 5.4.1\nReading from board.lp\nSolving...\n",
                                        "c 0 0 1 0 2 3\n"};
    static const char *const gaps[] = {"\n", "----------\n", "\nSolution 2 of 4, time = 0.001 s\n", "Answer: 3\n",
                                       "Solution #1:\n"};
    static const char *const tails[] = {"", "==========\n", "false.\n",
                                        "\nModels : 4\nTime : 0.002s (Solving: 0.00s)\n"};
    const char *gap = pick(seed, gaps, NQ_LENGTH(gaps));
    t->bytes[0] = '\0';
    append(t, pick(seed, heads, NQ_LENGTH(heads)));
    for (size_t i = 0; i < list->count; i++) {
        char cells[NQ_MAX_N * NQ_MAX_N + 1] = "";
        wrong kind = i + 1 == list->count ? last : RIGHT;
        const uint8_t *columns = list->items[kind == REPEATED ? 0 : i].column;
        memset(cells, '.', (size_t)n * n);
        for (int row = 0, spoilt = 1 + (int)naive_random(seed, n - 1); row < n; row++)
            if (row != spoilt || kind != MISSING_A_QUEEN)
                cells[row * n + columns[row - (row == spoilt && kind == ATTACKING)]] = 'Q';
        append(t, gap);
        append_board(t, how, n, cells);
    }
    append(t, pick(seed, tails, NQ_LENGTH(tails)));
}

TEST(a_solvers_output_is_right_or_a_fault_in_every_spelling)
{
    uint64_t seed = 92;
    for (int n = 4; n <= 10; n++) {
        naive_list all = naive_solve(n, n, NULL);
        for (const spelling *how = spellings; how < spellings + spelling_count; how++)
            for (int round = 0; strcmp(how->name, "CSPLib") != 0 && round < 3 * WRONGS; round++) {
                naive_list some = {all.items + naive_random(&seed, (unsigned)all.count - 1), .count = 2};
                static text t;
                wrong last = (wrong)(round % WRONGS);
                write_output(&seed, how, n, &some, last, &t);
                verdict v = check(&t);
                bool is_fine = last ? v.status == NQ_ERR_CHECK : v.status == NQ_OK && v.n == n && v.boards == 2;
                if (!is_fine)
                    printf("%s:\n%s\ngives %d %s\n", how->name, t.bytes, v.status, v.error.message);
                REQUIRE(is_fine);
            }
        free(all.items);
    }
}

/* Only a comment mark, or the loss of its one line, can make a board vanish without a trace. */
TEST(a_damaged_list_loses_no_board_without_a_word)
{
    uint64_t seed = 724;
    naive_list all = naive_solve(7, 7, NULL);
    for (const spelling *how = spellings; how < spellings + spelling_count; how++)
        for (int round = 0; strcmp(how->name, "CSPLib") != 0 && round < 150; round++) {
            static text t, middle;
            t.bytes[0] = middle.bytes[0] = '\0';
            for (int i = 0; i < 3; i++) {
                char cells[7 * 7 + 1] = "";
                memset(cells, '.', sizeof cells - 1);
                for (int row = 0; row < 7; row++)
                    cells[7 * row + all.items[(round + i) % all.count].column[row]] = 'Q';
                append_board(i == 1 ? &middle : &t, how, 7, cells);
                if (i == 1) {
                    damage(&seed, &middle);
                    append(&t, middle.bytes);
                }
                append(&t, "\n\n");
            }
            verdict v = check(&t);
            uint64_t usual_others = strcmp(how->name, "DIMACS") != 0 ? 0 : 2;
            bool is_gone = !middle.bytes[strspn(middle.bytes, " \t\n,;|\"[]{")] || middle.bytes[0] == '#';
            bool is_fine = v.status != NQ_OK || (v.n == 7 && (v.boards == 3 || v.others > usual_others || is_gone));
            if (!is_fine)
                printf("%s:\n%s\nhas %zu boards\n", how->name, t.bytes, v.boards);
            CU_ASSERT(is_fine);
        }
    free(all.items);
}
