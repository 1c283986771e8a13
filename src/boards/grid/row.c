#include "boards/grid/row.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "boards/grid/legend.h"

enum { ELLIPSIS = 0x2026 }; /* which word processors make of three dots */
enum { MOST_LABEL_DIGITS = 5 };

/* What is left of a segment. */
typedef struct {
    const wchar_t *begin, *end;
} span;

static bool is_padding(wchar_t c)
{
    return c == ' ' || c == '\t' || c == '"' || c == '\n';
}

/* "8", "8:", "c" or "Row 8:". *closed says whether its colon parts it from the cells. */
static bool take_label_before(span *s, int *label, bool *closed)
{
    const wchar_t *at = s->begin;
    while (at < s->end && (is_padding(*at) || *at == '|'))
        at++;
    if (!wcsncasecmp(at, L"row", 3))
        at += 3 + (at[3] == ' ');
    const wchar_t *first = at;
    for (*label = 0; at < s->end && nq_is_digit(*at) && at - first <= MOST_LABEL_DIGITS; at++)
        *label = 10 * *label + (*at - '0');
    if (at == first && s->end - at > 1 && nq_is_letter(*at) && (nq_is_punctuation(at[1]) || at[1] == ':'))
        *label = *at++ | 0x20;
    *closed = at < s->end && (*at == ':' || *at == ')');
    s->begin = at + *closed;
    return at > first && at - first <= MOST_LABEL_DIGITS;
}

static bool take_label_after(span *s, int *label)
{
    const wchar_t *end = s->end;
    while (end > s->begin && (is_padding(end[-1]) || end[-1] == '|'))
        end--;
    for (s->end = end; s->end > s->begin && nq_is_digit(s->end[-1]);)
        s->end--;
    *label = end - s->end <= MOST_LABEL_DIGITS ? (int)wcstol(s->end, NULL, 10) : 0;
    return end > s->end && end - s->end <= MOST_LABEL_DIGITS;
}

/* Each of these three gives the number of cells, or -1. Here an empty field would be lost, so none may stand between
 * two cells, unless the same gap stands between all. */
static int cut_symbols(const nq_text *text, span s, wchar_t *cells)
{
    size_t length = s.end - s.begin, plain = 0;
    for (size_t i = 0; i < length; i++)
        plain += (s.begin[i] == '.') | ((s.begin[i] >= '0') & (s.begin[i] <= 'z') & (s.begin[i] != ';'));
    if (plain == length) { /* as in most grids */
        wmemcpy(cells, s.begin, length);
        return (int)length;
    }
    int width = 0, gap = 0, narrowest = INT32_MAX, widest = 0;
    wchar_t separator = 0;
    for (const wchar_t *c = s.begin; c < s.end; c++) {
        if (nq_is_punctuation(*c) && !nq_text_has_cell(text, *c)) {
            separator = separator || !nq_is_separator(*c) ? separator : *c;
            gap += *c == separator;
            continue;
        }
        narrowest = width ? NQ_MIN(narrowest, gap) : narrowest;
        widest = width ? NQ_MAX(widest, gap) : 0;
        gap = separator = 0;
        if (*c == ELLIPSIS && !nq_text_has_cell(text, *c))
            width = (int)(wmemset(cells + width, '.', 3) + 3 - cells);
        else
            cells[width++] = *c;
    }
    return widest > NQ_MAX(narrowest, 1) ? -1 : width;
}

static int cut_spaces(span s, wchar_t *cells)
{
    if (wcsspn(s.begin, L" QqXx\u2655\u265b") < (size_t)(s.end - s.begin))
        return -1;
    for (const wchar_t *c = s.begin; c < s.end; c++)
        *cells++ = *c == ' ' ? NQ_EMPTY_FIELD : *c;
    return (int)(s.end - s.begin);
}

/* Without the field before the first separator, or after the last, if that is to be left out. It must then be empty. */
static int cut_fields(span s, wchar_t separator, bool without_first, bool without_last, wchar_t *cells)
{
    int last = 0;
    cells[0] = NQ_EMPTY_FIELD;
    for (const wchar_t *c = s.begin; c < s.end; c++) {
        if (*c == separator)
            cells[++last] = NQ_EMPTY_FIELD;
        else if (c > s.begin && nq_is_digit(c[-1]) && c[0] == '.' && c[1] == '0') /* 1.0, from an array of floats */
            c += wcsspn(c + 1, L"0");
        else if (!is_padding(*c) && (cells[last] != NQ_EMPTY_FIELD || nq_is_separator(*c)))
            return -1;
        else if (!is_padding(*c))
            cells[last] = *c;
    }
    if (!last)
        return cells[0] == NQ_EMPTY_FIELD ? 0 : -1;
    if ((without_first && cells[0] != NQ_EMPTY_FIELD) || (without_last && cells[last] != NQ_EMPTY_FIELD))
        return -1;
    wmemmove(cells, cells + without_first, last + 1 - without_first);
    return last + 1 - without_first - without_last;
}

bool nq_row_cut(const nq_text *text, const nq_segment *segment, nq_dialect dialect, wchar_t *cells, nq_row *row)
{
    const wchar_t *chars = nq_text_at(text, segment->place.offset);
    span s = {chars, chars + segment->length + (dialect.comments_are_cells ? segment->doubtful : 0)};
    *row = (nq_row){.has_bar = wmemchr(chars, '|', s.end - chars)};
    bool is_blank = segment->is_blank && s.end == chars + segment->length, closed = false;
    if (is_blank && (dialect.label_before || dialect.label_after ||
                     (segment->doubtful && !wmemchr(chars, dialect.separator, segment->length))))
        return true;
    int label_after = 0;
    if (!(segment->is_line || segment->is_list || segment->is_item) ||
        (dialect.label_before && !take_label_before(&s, &row->label, &closed)) ||
        (dialect.label_after && !take_label_after(&s, &label_after)) ||
        (dialect.label_before && dialect.label_after && row->label != label_after))
        return false;
    row->label = dialect.label_after ? label_after : row->label;
    row->width = !dialect.separator ? cut_symbols(text, s, cells)
                 : dialect.separator == ' '
                     ? cut_spaces(s, cells)
                     : cut_fields(s, dialect.separator, dialect.has_border || (dialect.label_before && !closed),
                                  dialect.has_border || dialect.label_after, cells);
    return row->width > 0 ? nq_could_be_row(cells, row->width, text->cells) : !row->width && is_blank;
}

/* Moves past a number if it comes next, or past its last digit, which is all that narrow columns have room for. */
static bool take_number(span *s, int number)
{
    wchar_t *end;
    if (number >= 10 && wcstol(s->begin, &end, 10) == number) {
        s->begin = end;
        return true;
    }
    return *s->begin++ == '0' + number % 10;
}

int nq_heading_width(const nq_text *text, const nq_segment *segment)
{
    const wchar_t *chars = nq_text_at(text, segment->place.offset);
    span s = {chars, chars + segment->length};
    int width = 0;
    wchar_t first = 0;
    while (s.begin < s.end) {
        if (nq_is_punctuation(*s.begin) || *s.begin == ':') {
            s.begin++;
            continue;
        }
        first = width ? first : nq_is_letter(*s.begin) ? *s.begin | 0x20 : *s.begin;
        bool follows = first == '0' || first == '1'
                           ? take_number(&s, first - '0' + width)
                           : nq_is_letter(*s.begin) && (*s.begin++ | 0x20) == first + (first == 'a' ? width : -width);
        if (!follows)
            return 0;
        width++;
    }
    if (nq_is_digit(first))
        return width > 2 ? width : 0; /* "0 1" may be a row */
    return width > 1 && (first == 'a' || first - width + 1 == 'a') ? width : 0;
}
