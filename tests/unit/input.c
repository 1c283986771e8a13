#include <string.h>

#include "base/numbers.h"
#include "cli/input/board_file.h"
#include "cli/input/values.h"
#include "naive.h"
#include "unit/check.h"

static const char CLEAN[] = ".Q.....x..x.....";

static void expect_clean(const void *data, size_t bytes)
{
    nq_cells board;
    CU_ASSERT(nq_board_parse("b", data, bytes, -1, &board, NULL) == NQ_OK && board.n == 4 &&
              !strcmp(board.cells, CLEAN));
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
        CU_ASSERT(nq_board_parse("b", wide + 2, 2 * length, -1, &(nq_cells){0}, &error) == NQ_ERR_INPUT &&
                  strstr(error.message, "byte order mark"));
    }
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
    } cases[] = {{"..\n.\n", -1, "b, line 2, column 2: this row has 1 cells"},
                 {"..\r\n\r\n. . .\r\n", -1, "b, line 3, column 5: this row is longer"},
                 {"..\n.", -1, "b, line 2, column 2: this row has 1 cells"},
                 {"# \xc3\xa9\n.K\n", -1, "b, line 2, column 2: unknown character 'K'"},
                 {"\xc3\xa9", -1, "b, line 1, column 1: unknown character U+00E9"},
                 {"...\n...\n", -1, "b, line 3, column 1: the board ends after 2 rows"},
                 {"..\n..\n\n..\n..\n", -1, "b, line 4, column 1: a board of 2 columns"},
                 {"..\n..\n", 3, "b, line 1, column 3: this row has 2 cells, but N=3"},
                 {"...\n", 2, "b, line 1, column 3: this row has more cells than N=2"},
                 {".................................", -1, "b, line 1, column 33: this row has more than 32"},
                 {"..\n.\xa0.\n", -1, "b, line 2, column 2: this is not text in UTF-8"},
                 {"[\"..\",\n \".K\"]", -1, "b, line 2, column 4: unknown character 'K'"},
                 {"[\"..\",\n \".\"]", -1, "b, line 2, column 4: this row has 1 cells"},
                 {"[\"..\"\n \"..\"]", -1, "b, line 2, column 5: this begins as JSON, but is none"},
                 {"[[\"Q\"],[\"Q\"]]", -1, "b, line 1, column 10: a board of 1 columns"},
                 {"[1, 0]", -1, "b, line 1, column 1: a board in JSON is an array with a string"},
                 {"# nothing\n", -1, "b, line 1, column 1: there is no board"}};
    for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
        nq_cells board;
        nq_error error = {{0}};
        CU_ASSERT_EQUAL(nq_board_parse("b", cases[i].text, strlen(cases[i].text), cases[i].n, &board, &error),
                        NQ_ERR_INPUT);
        CU_ASSERT_NSTRING_EQUAL(error.message, cases[i].message, strlen(cases[i].message));
    }
}

TEST(noise_is_a_square_board_or_an_input_error)
{
    const char alphabet[] = "....Qx\n\r\"[# \xff\xfe\xe2\x80";
    for (uint64_t round = 0, seed = 8; round < 20000; round++) {
        char text[24];
        size_t bytes = naive_random(&seed, sizeof text);
        for (size_t i = 0; i < bytes; i++)
            text[i] = alphabet[naive_random(&seed, sizeof alphabet)];
        nq_cells board;
        nq_status status = nq_board_parse("b", text, bytes, -1, &board, NULL);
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
        CU_ASSERT_EQUAL(nq_parse_duration("t", cases[i].text, &seconds, NULL),
                        cases[i].seconds > 0 ? NQ_OK : NQ_ERR_INPUT);
        CU_ASSERT_DOUBLE_EQUAL(seconds, cases[i].seconds, 0);
    }
}
