/* Writes Markdown to stdout. */
#pragma once

/* Writes text so that it shows as it is, in a sentence or in a table's cell, and is never taken for markup or HTML.
 * A control character becomes '?', and so does each byte beyond ASCII in a text that is not UTF-8. */
void nq_markdown_text(const char *text);

/* Begins a table with these headings, which end in NULL. */
void nq_markdown_table(const char *const *headings);

/* A row is cells and then its end. Whatever is written after a cell has begun belongs to it. */
void nq_markdown_cell(const char *format, ...) __attribute__((format(printf, 1, 2)));
void nq_markdown_end_row(void);
