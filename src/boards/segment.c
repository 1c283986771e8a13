#include "boards/segment.h"

#include "base/numbers.h"
#include "boards/respell.h"

static bool is_opener(wchar_t c)
{
    return c == '[' || c == '(' || c == '{';
}

static bool is_closer(wchar_t c)
{
    return c == ']' || c == ')' || c == '}';
}

/* A letter that is no cell. */
static bool is_of_a_word(const nq_text *t, wchar_t c)
{
    return nq_is_letter(c) && (c | 0x20) != 'q' && (c | 0x20) != 'x' && !nq_text_has_cell(t, c | 0x20) &&
           !nq_text_has_cell(t, c & ~0x20);
}

/* A segment that is being cut. */
typedef struct {
    nq_text *text;
    nq_cursor *cursor; /* at the next character */
    nq_segment *segment;
    nq_cutting cutting;
    size_t symbols; /* characters so far that are no punctuation */
    bool has_word;  /* outside quotes */
    bool in_string;
    nq_place item; /* where the current string begins; outside strings, the current run of symbols */
    size_t symbols_before_item;
} cutter;

static wchar_t peek(const cutter *c, size_t ahead)
{
    return nq_text_char(c->text, c->cursor->place.offset + ahead);
}

/* 0 before the beginning of the segment. */
static wchar_t peek_back(const cutter *c, size_t back)
{
    uint64_t offset = c->cursor->place.offset;
    return offset - c->segment->place.offset >= back ? *nq_text_at(c->text, offset - back) : 0;
}

static void advance(cutter *c, size_t count)
{
    c->cursor->place = nq_text_move(c->text, c->cursor->place, count);
}

/* Ends the segment here, and moves past so many characters. */
static bool cut(cutter *c, size_t skipped)
{
    c->segment->length = c->cursor->place.offset - c->segment->place.offset;
    c->segment->is_blank = !c->symbols;
    advance(c, skipped);
    return true;
}

static size_t span(const cutter *c, size_t from, const wchar_t *characters)
{
    while (peek(c, from) && wcschr(characters, peek(c, from)))
        from++;
    return from;
}

/* As in "Solution #1" or "#1: 1 3 0 2". */
static bool is_number_sign(const cutter *c)
{
    size_t back = 1 + (peek_back(c, 1) == ' '), end = span(c, 1, L"0123456789");
    bool after_word = is_of_a_word(c->text, peek_back(c, back)) && nq_is_letter(peek_back(c, back + 1));
    if (end == 1)
        return after_word && peek(c, span(c, 1, L" 0123456789")) == ':';
    return after_word || span(c, span(c, end, L" "), L":=)[") > span(c, end, L" ");
}

typedef enum { NO_COMMENT, COMMENT, DOUBTFUL } comment_kind;

/* Whether a comment begins at the next character. If so, it is *length long. */
static comment_kind find_comment(const cutter *c, size_t *length)
{
    wchar_t first = peek(c, 0);
    if (first == '#' ? is_number_sign(c) : (first != '/' && first != '`') || peek(c, 1) != first)
        return NO_COMMENT;
    bool could_be_cells = first != '`';
    for (wchar_t next; (next = peek(c, *length)) && next != '\n'; ++*length) {
        if (c->in_string ? next == '"' : c->cursor->depth && could_be_cells && is_closer(next))
            return NO_COMMENT; /* a comment would leave the string or the list open */
        could_be_cells &= !is_of_a_word(c->text, next) && !is_opener(next) && !(c->cursor->depth && next == '"');
    }
    return could_be_cells && !c->cursor->depth ? DOUBTFUL : COMMENT;
}

/* For NQ_BY_ROWS: whether the item of a list that ends at the next character has several cells. */
static bool item_is_a_row(const cutter *c)
{
    size_t symbols = c->symbols - c->symbols_before_item, length = c->cursor->place.offset - c->item.offset;
    if (c->cutting != NQ_BY_ROWS || !c->cursor->depth || c->symbols_before_item)
        return false;
    if (c->in_string)
        return symbols > 1 ||
               (length > 3 && *nq_text_at(c->text, c->item.offset) <= '~'); /* " Q  ", but no respelt escape */
    return symbols > 3 && wcsspn(nq_text_at(c->text, c->item.offset), L"0123456789") < length;
}

static bool cut_item(cutter *c, size_t skipped)
{
    c->segment->place = c->item;
    c->segment->is_item = true;
    return cut(c, skipped);
}

/* Each of these takes the next character, and is true if that ends the segment. */
static bool take_punctuation(cutter *c, wchar_t next)
{
    nq_cursor *cursor = c->cursor;
    bool ends_item = !c->in_string || next == '"' || next == '\n';
    if (ends_item && item_is_a_row(c))
        return cut_item(c, next == '"');
    if (next == '\n' && (!cursor->depth || c->has_word)) {
        c->segment->is_line = !cursor->depth && c->segment->place.offset == c->segment->place.line_offset;
        cursor->depth -= cursor->depth > 0; /* a sentence has left a bracket open */
        return cut(c, 1);
    }
    if (next == '|' && cursor->in_matrix) {
        c->segment->is_item = c->symbols;
        return cut(c, 1);
    }
    advance(c, 1);
    if (cursor->depth && !c->symbols && next == '\n')
        c->segment->place = cursor->place;
    if (ends_item) {
        c->in_string = next == '"' && !c->in_string;
        c->item = cursor->place;
        c->symbols_before_item = c->symbols;
    }
    return false;
}

static bool take_bracket(cutter *c, wchar_t next)
{
    nq_cursor *cursor = c->cursor;
    if (is_closer(next) && item_is_a_row(c))
        return cut_item(c, 0);
    cursor->in_matrix = next == '[' && peek(c, 1) == '|';
    cursor->depth += is_opener(next) ? cursor->depth < INT32_MAX : -1;
    return cut(c, 1);
}

static bool take_other(cutter *c)
{
    size_t length = 0;
    comment_kind kind = find_comment(c, &length);
    if (kind != NO_COMMENT && !c->cursor->depth) {
        c->segment->doubtful = kind == DOUBTFUL ? length : 0;
        c->segment->is_line =
            c->segment->place.offset == c->segment->place.line_offset && (c->symbols || kind == DOUBTFUL);
        return cut(c, length + (peek(c, length) == '\n'));
    }
    if (kind != NO_COMMENT)
        wmemset(nq_text_at(c->text, c->cursor->place.offset), ' ', length);
    else if (c->cursor->depth)
        nq_respell_item(c->text, c->cursor->place.offset, c->cursor->place.offset - c->item.offset, c->in_string);
    wchar_t next = peek(c, 0), before = peek_back(c, 1);
    if (next == ' ')
        return false;
    c->has_word |= !c->in_string && next != before && is_of_a_word(c->text, next) && is_of_a_word(c->text, before);
    c->symbols++;
    c->cursor->place.offset++;
    return false;
}

/* Most of a long list is digits, or dots and queens, and spaces between them. Those need no thought. */
static void take_plain_symbols(cutter *c)
{
    const wchar_t *begin = nq_text_at(c->text, c->cursor->place.offset), *end = begin;
    bool in_item = c->cursor->depth && !c->in_string; /* which a space ends, and where a dot may be a decimal point */
    size_t spaces = 0;
    for (; nq_is_digit(*end) || *end == 'Q' || (!in_item && (*end == '.' || (*end == ' ' && !*c->text->cells))); end++)
        spaces += *end == ' ';
    c->symbols += end - begin - spaces;
    c->cursor->place.offset += end - begin;
}

static bool take_next(cutter *c)
{
    take_plain_symbols(c);
    wchar_t next = peek(c, 0);
    if (!next)
        return cut(c, 0);
    if (nq_text_has_cell(c->text, next)) {
        c->symbols++;
        c->cursor->place.offset++;
        return false;
    }
    if (is_opener(next) && !c->in_string)
        next = nq_respell_brackets(c->text, c->cursor->place.offset, peek_back(c, 1), c->cursor->depth);
    if (nq_is_punctuation(next))
        return take_punctuation(c, next);
    return is_opener(next) || (is_closer(next) && c->cursor->depth) ? take_bracket(c, next) : take_other(c);
}

bool nq_segment_next(nq_text *text, nq_cursor *cursor, nq_cutting cutting, nq_segment *s)
{
    int least_depth = cursor->depth;
    bool after_blank_line = false;
    while (nq_text_char(text, cursor->place.offset)) {
        *s = (nq_segment){cursor->place, .depth = cursor->depth, .least_depth = least_depth,
                          .after_blank_line = after_blank_line};
        bool opened = cursor->after_opener;
        cutter c = {text, cursor, s, cutting, .item = cursor->place};
        while (!take_next(&c))
            continue;
        s->is_list = opened && !s->is_item && cursor->depth < s->depth;
        cursor->after_opener = cursor->depth > s->depth;
        if (!s->is_blank || s->doubtful ||
            (cutting == NQ_BY_ROWS && (s->is_line || s->is_list || s->is_item) && s->length > 0))
            return true;
        least_depth = NQ_MIN(least_depth, cursor->depth);
        after_blank_line |= s->is_line;
    }
    return false;
}

bool nq_segment_is_rule(const nq_text *text, const nq_segment *s)
{
    const wchar_t *chars = nq_text_at(text, s->place.offset);
    size_t length = s->length + s->doubtful;
    return wcsspn(chars, L"-=_*~#/+:| \t,;\"\u2013\u2014\u203e") >= length && wcsspn(chars, L":| \t,;\"") < length;
}

bool nq_segment_has_word(const nq_text *text, const nq_segment *s)
{
    const wchar_t *chars = nq_text_at(text, s->place.offset);
    for (size_t i = 0, letters = 0; i < s->length; i++) {
        wchar_t c = chars[i];
        bool is_symbol = c < 0xc0 || (c >= 0x2000 && c < 0x3000) || c >= NQ_BAD_CHARACTER;
        letters = is_of_a_word(text, c) || !is_symbol ? letters + 1 : 0;
        if (letters == 2)
            return true;
    }
    return false;
}
