#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "boards/puzzle.h"
#include "boards/text.h"
#include "cli/input/values.h"
#include "naive.h"
#include "unit/check.h"

static const char CLEAN[] = ".Q.....x..x.....";

typedef struct {
    int n;
    char cells[NQ_MAX_N * NQ_MAX_N + 1];
} drawn_board;

static nq_status parse_as(nq_reading reading, const void *data, size_t bytes, drawn_board *board, nq_error *err)
{
    *board = (drawn_board){0};
    FILE *stream = fmemopen((void *)data, bytes, "r");
    if (!stream)
        return NQ_ERR_SYSTEM;
    nq_puzzle puzzle;
    nq_status status = nq_puzzle_read("b", stream, reading, &puzzle, &(nq_other_lines){0}, err);
    fclose(stream);
    board->n = puzzle.n;
    memcpy(board->cells, nq_puzzle_cells(&puzzle).text, sizeof board->cells);
    return status;
}

static nq_status parse(const void *data, size_t bytes, int n, drawn_board *board, nq_error *err)
{
    return parse_as((nq_reading){.n = n}, data, bytes, board, err);
}

static void expect_clean(const void *data, size_t bytes)
{
    drawn_board board;
    CU_ASSERT(parse(data, bytes, -1, &board, NULL) == NQ_OK && board.n == 4 && !strcmp(board.cells, CLEAN));
}

TEST(boards_as_people_save_them_read_as_clean)
{
    const char *const forms[] = {
        ".Q..\n...x\n..x.\n....\n",
        ".Q..\n...x\n..x.\n....",
        ".Q..\r\n...x\r\n..x.\r\n....\r\n\x1a",
        "```text\n// a note\n.Q..\n...x\n..x.\n....\n```\n",
        ".Q..\r...x\r..x.\r....\r",
        "\xef\xbb\xbf# caf\xc3\xa9, caf\xe9\n\n.q..  # first\n\n...X\n..x.\n....\n\n\n",
        "  . Q . .\n\t.\t.\t.\tx\n.\xc2\xa0.\xc2\xa0x .\n. . . . \n",
        ".,Q,.,.\n.,.,.,x\n\".\",\".\",\"x\",\".\"\n.;.;.;.\n,,,\n",
        ".\xe2\x99\x9b..\n\xe2\x80\xa6x\n..x.\n\xe2\x80\xa6.\n",
        "[\".Q..\",\"...x\",\"..x.\",\"....\"]",
        "```json\r\n[ # rows\r\n\t\".\\u265b..\", // \xff\r\n\"...x\";\xc2\xa0\"..x.\",\r\n\". . . .\",\r\n]\r\n```",
        "sep=;\nMy puzzle;;;\n;Q;;\n;;;x\n;;x;\n;;;\n",
        "|  |   |   |   |\n|--|---|---|---|\n|  | Q |   |   |\n|  |   |   | x |\n|  |   | x |   |\n|  |   |   |   |\n",
        "Puzzle #7\n=========\n4 . Q . . 4\n3 . . . x 3\n2 . . x . 2\n1 . . . . 1\n  a b c d\nWhite to move\n",
        "####\n.Q..\n...x\n..x.\n....\n####\n#.Q..\n",
        ".\x1b[1;31mQ\x1b[0m..\n...x\n..x.\n....\n",
        ".Q..\n...x\n..x.\n....\n,,,\n,,,\n",
        "[[\".Q..\", \"...x\",\n  \"..x.\", '....']]\n"};
    for (size_t i = 0; i < NQ_LENGTH(forms); i++)
        expect_clean(forms[i], strlen(forms[i]));
    for (size_t high = 0; high < 2; high++) {
        uint8_t wide[64] = {0};
        size_t length = strlen(forms[2]);
        wide[high] = 0xfe;
        wide[!high] = 0xff;
        for (size_t i = 0; i < length; i++)
            wide[2 + 2 * i + !high] = forms[2][i];
        expect_clean(wide, 2 + 2 * length);
        nq_error error = {{0}};
        CU_ASSERT(parse(wide + 2, 2 * length, -1, &(drawn_board){0}, &error) == NQ_ERR_INPUT &&
                  strstr(error.message, "byte order mark"));
    }
}

TEST(every_notation_gives_the_same_board)
{
    static const char SOLUTION[] = ".Q.....QQ.....Q.";
    const struct {
        const char *text, *cells;
        nq_reading reading;
    } cases[] = {
        {"1 3 0 2", SOLUTION, {.n = -1}},
        {"N = 4\n(2,4,1,3)\n", SOLUTION, {.n = -1, .one_based = true}},
        {"[\n 1,\n 3,\n 0,\n 2\n]", SOLUTION, {.n = 4}},
        {"[1. 3. 0. 2.00]", SOLUTION, {.n = -1}},
        {"-1 3 -1 -1", ".......Q........", {.n = -1}},
        {"0100\n0001\n1000\n0010", SOLUTION, {.n = -1}},
        {"4,,,\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0", SOLUTION, {.n = -1}},
        {"[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]", SOLUTION, {.n = -1}},
        {"1.0,0.0\n0.0,0.00", "Q...", {.n = -1}},
        {"1302", SOLUTION, {.n = -1}},
        {"10\n00", "Q...", {.n = -1}},
        {"2\n10\n00", "Q...", {.n = -1}},
        {"1", "Q", {.n = -1}},
        {"0", "Q", {.n = -1}},
        {"-1--\n---1\n1---\n--1-", SOLUTION, {.n = -1}},
        {"* Q * *\n* * * Q\nQ * * *\n* * Q *", SOLUTION, {.n = -1}},
        {"|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|", SOLUTION, {.n = -1}},
        {"[['\\u00b7', '\\u265b'], ['x', '\\u00B7']]", ".Qx.", {.n = -1}},
        {"4\nQb4, D3\na2 qc1", SOLUTION, {.n = -1}},
        {"\"1Q2/3q/Q3/2Q1 w - - 0 1\"", SOLUTION, {.n = -1}},
        {"language ESSENCE' 1.0\n$ a note\nletting blocks be [[2, 4], [3, 3]]\nletting init = [[0, 1]] letting n be 4",
         CLEAN,
         {.n = -1}},
        {"% a note\nn = 3;\nnumdiags = 2;\ndiags = [[1, 1], [4, 0]];", ".x.x..x..", {.n = -1}},
        {"-X--\n---#\n--#-\n---- // a note", CLEAN, {.n = -1, .cells = L"x-#"}},
        {"4\n0200\n0001\n0010\n0000", CLEAN, {.n = -1, .cells = L"201"}},
        {" *  \n   /\n  / \n    ", CLEAN, {.n = -1, .cells = L"* /"}}};
    for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
        drawn_board board;
        nq_error error = {""};
        parse_as(cases[i].reading, cases[i].text, strlen(cases[i].text), &board, &error);
        if (error.message[0] || strcmp(board.cells, cases[i].cells) != 0)
            printf("%s gives '%s' %s\n", cases[i].text, board.cells, error.message);
        CU_ASSERT(!error.message[0] && !strcmp(board.cells, cases[i].cells));
    }
}

TEST(a_read_may_end_anywhere)
{
    static const char rows[] = "\r\n.\xe2\x99\x9b.. // \xc3\xa9\r\n...x\r\n..x.\r\n....\r\n";
    const size_t read_bytes = sizeof((nq_text){0}.bytes);
    char *text = malloc(read_bytes + 1 + sizeof rows);
    REQUIRE(text != NULL);
    for (size_t before = read_bytes - sizeof rows; before <= read_bytes + 1; before++) {
        memset(text, '#', before);
        memcpy(text + before, rows, sizeof rows);
        expect_clean(text, strlen(text));
    }
    free(text);
}

TEST(a_comment_may_hold_any_bytes)
{
    for (unsigned unit = 0; unit <= UINT16_MAX; unit += unit < 256 ? 1 : 251) {
        if (unit == '\n' || unit == '\r')
            continue;
        static const char rest[] = "\n.Q..\n...x\n..x.\n....";
        uint16_t wide[3 + sizeof rest] = {0xfeff, '#', (uint16_t)unit};
        for (size_t i = 0; rest[i]; i++)
            wide[3 + i] = (uint16_t)rest[i];
        expect_clean(wide, sizeof wide - sizeof *wide);
        char narrow[3 + sizeof rest] = {'#', '\xf0', (char)unit};
        memcpy(narrow + 3, rest, sizeof rest);
        if (unit < 256)
            expect_clean(narrow, sizeof narrow - 1);
    }
}

TEST(faults_in_a_board_come_with_line_and_column)
{
    const struct {
        const char *text;
        int n;
        const char *message;
    } cases[] = {
        {"..\n.\n", -1, "b, line 2, column 2: this row has 1 cell,"},
        {"..\r\n\r\n. . .\r\n", -1, "b, line 3, column 6: this row has 3 cells, but the first has 2"},
        {"..\n.", -1, "b, line 2, column 2: this row has 1 cell,"},
        {"# \xc3\xa9\n.K\n..", -1, "b, line 2, column 2: unknown character 'K'"},
        {"..\n.\xc3\xa9", -1, "b, line 2, column 2: unknown character U+00E9"},
        {"...\n...\n", -1, "b, line 3, column 1: the board ends after 2 rows"},
        {"..\n..\n\n..\n..\n", -1, "b, line 4, column 1: a board of 2 columns"},
        {"..\n..\n", 3, "b, line 1, column 3: this row has 2 cells, but N=3"},
        {"...\n", 2, "b, line 2, column 1: the board ends after 1 row, but has 3"},
        {"33/33", -1, "b, line 1, column 1: this board is too large: it has 33 columns"},
        {"..\n.\xa0.\n", -1, "b, line 2, column 2: this is not text in UTF-8"},
        {"[\"..\",\n \".K\"]", -1, "b, line 2, column 4: unknown character 'K'"},
        {"[\"..\",\n \".\"]", -1, "b, line 2, column 1: the board ends after 1 row,"},
        {"[\"..\",\n \"..\"", -1, "b, line 3, column 1: the file ends before its brackets"},
        {"[[\"Q\"],[\"Q\"]]", -1, "b, line 1, column 9: a board of 1 columns"},
        {"[[0, 1], [1, 3]]", -1, "b, line 1, column 3: bare pairs of numbers"},
        {"1,,3,0,2", -1, "b, line 1, column 4: the field before this number is empty"},
        {",Q,,\n,,,\n,,,\n", -1, "b, line 4, column 1: the board ends after 3 rows, but has 4 columns; in a table"},
        {"Q,,#\n,,\n,,\n", -1, "b, line 1, column 4: unknown character '#'; # begins a comment"},
        {"3/3/Q2 3/3/2Q", -1, "b, line 1: this is a second board"},
        {"1 3 0 2\n2 0 3 1", -1, "b, line 2: this is a second board"},
        {"1 3 0 2.5", -1, "b, line 1, column 7: this is nearly a board, but '2.5'"},
        {"1 3 0 -2", -1, "b, line 1, column 7: a board of 4 queens has columns 0 to 3, and not -2"},
        {".0\n..", -1, "b, line 1, column 2: unknown character '0'"},
        {"-X\n--", -1, "b, line 1, column 2: unknown character 'X'"},
        {"3\n..\n..", -1, "b, line 2, column 3: this row has 2 cells, but N=3"},
        {"3\n...", 4, "b, line 1, column 1: this board is for N=3, but N=4"},
        {"40\n..", -1, "b, line 1, column 1: N must be in 0..32"},
        {"a1 e2", 4, "b, line 1, column 4: e2 is not on a board of N=4"},
        {"2/K1", -1, "b, line 1, column 3: unknown character 'K'"},
        {"3/3", -1, "b, line 1, column 4: the board ends after 2 rows"},
        {"letting n = 4\nletting blocks = [[0, 1]]", -1, "b, line 2, column 19: [0, 1] is on no board"},
        {"init = [[0, 4]]\nn = 4", -1, "b, line 1, column 9: this is not on a board of N=4"},
        {"n = 4\ndiags = [[7, 1]]", -1, "b, line 2, column 10: this is not on a board of N=4"},
        {"n = 4 numdiags = 1 diags = []", -1, "b, line 1, column 1: numdiags is 1, but diags has 0"},
        {"letting m = 4", -1, "b, line 1, column 1: 'm' is none of"},
        {"# nothing\n", -1, "b, line 1, column 1: there is no board"}};
    for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
        drawn_board board;
        nq_error error = {{0}};
        CU_ASSERT_EQUAL(parse(cases[i].text, strlen(cases[i].text), cases[i].n, &board, &error), NQ_ERR_INPUT);
        bool as_expected = !strncmp(error.message, cases[i].message, strlen(cases[i].message));
        if (!as_expected)
            printf("%s gives '%s'\n", cases[i].text, error.message);
        CU_ASSERT(as_expected);
    }
}

TEST(noise_is_a_square_board_or_an_input_error)
{
    static const char *const beginnings[] = {
        "", "", "1 ", "4\na1 ", "2/", "n = 4 init = [[", "[\"\\u", "<svg<desc>nqueens-mpi</desc><g data-n=\"4\""};
    const char alphabet[] = "...Qx\n\r\"[]# \xff\xfe\xe2\x80 0139-/,a";
    for (uint64_t round = 0, seed = 8; round < 8000; round++) {
        char text[80];
        size_t bytes = stpcpy(text, beginnings[round % NQ_LENGTH(beginnings)]) - text;
        for (unsigned more = 1 + naive_random(&seed, 16); more; more--)
            text[bytes++] = alphabet[naive_random(&seed, sizeof alphabet)];
        drawn_board board;
        nq_status status = parse(text, bytes, -1, &board, NULL);
        CU_ASSERT(status == NQ_ERR_INPUT || (status == NQ_OK && strlen(board.cells) == (size_t)board.n * board.n));
    }
}

TEST(durations_take_every_documented_form)
{
    const struct {
        const char *text;
        double seconds;
    } cases[] = {{"90", 90},
                 {"90s", 90},
                 {"0.5", 0.5},
                 {"15m", 900},
                 {"12H", 43200},
                 {"2d", 172800},
                 {"01:02:03", 3723},
                 {"100:00:00", 360000},
                 {"2-00:00:01", 172801},
                 {"", 0},
                 {"0", 0},
                 {"-5", 0},
                 {"5x", 0},
                 {"5ms", 0},
                 {"1e3", 0},
                 {"inf", 0},
                 {"1.2.3", 0},
                 {"10:00", 0},
                 {"0:61:00", 0}};
    for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
        double seconds = 0;
        CU_ASSERT_EQUAL(nq_parse_duration(&(nq_option){.name = "t"}, cases[i].text, &seconds, NULL),
                        cases[i].seconds > 0 ? NQ_OK : NQ_ERR_INPUT);
        CU_ASSERT_DOUBLE_EQUAL(seconds, cases[i].seconds, 0);
    }
}
