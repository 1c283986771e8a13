#include "cli/output/markdown.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "os/files.h"
#include "os/json.h"

/* An underscore between two letters or digits is never emphasis. A colon or a dot could make a link: "a://", "www.". */
static bool is_markup(const char *text, const char *c)
{
    if (*c == '_')
        return c == text || !isalnum((unsigned char)c[-1]) || !isalnum((unsigned char)c[1]);
    if (*c == '.')
        return c - text >= 3 && !strncmp(c - 3, "www", 3);
    return *c == ':' ? c[1] == '/' : strchr("\\`*[]~#$", *c) != NULL;
}

void nq_markdown_text(const char *text)
{
    nq_path ascii;
    if (!nq_is_utf8(text)) {
        nq_copy_name(ascii.text, sizeof ascii.text, text);
        text = ascii.text;
    }
    for (const char *c = text; *c; c += nq_control_bytes(c) == 2 ? 2 : 1)
        if (strchr("<>&|", *c)) /* not every dialect lets a backslash escape these */
            printf("&#%d;", *c);
        else if (is_markup(text, c))
            printf("\\%c", *c);
        else
            putchar(nq_control_bytes(c) ? '?' : *c);
}

static bool row_has_cells;

void nq_markdown_table(const char *const *headings)
{
    putchar('\n');
    for (const char *const *heading = headings; *heading; heading++)
        nq_markdown_cell("%s", *heading);
    nq_markdown_end_row();
    for (const char *const *heading = headings; *heading; heading++)
        nq_markdown_cell("---");
    nq_markdown_end_row();
}

void nq_markdown_cell(const char *format, ...)
{
    nq_path text; /* the longest that a cell holds */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.text, sizeof text.text, format, arguments);
    va_end(arguments);
    fputs(row_has_cells ? " | " : "| ", stdout);
    row_has_cells = true;
    nq_markdown_text(text.text);
}

void nq_markdown_end_row(void)
{
    puts(" |");
    row_has_cells = false;
}
