#include "boards/notations/pair_tokens.h"

/* The number that follows one of these names, or NULL. */
static const nq_token *find_named(const nq_reader *r, const nq_segment *s, const wchar_t *name, const wchar_t *letters)
{
    for (const nq_token *t = r->tokens.items; t + 1 < r->tokens.items + r->tokens.count; t++) {
        const wchar_t *word = nq_segment_chars(r, s) + t->at;
        if ((t->length == 1 ? wcschr(letters, *word) != NULL : !wcsncasecmp(word, name, 3)) && t[1].kind <= NQ_KEY)
            return t + 1;
    }
    return NULL;
}

bool nq_is_one_pair(const nq_reader *r, const nq_segment *s, const nq_token *numbers[2])
{
    enum { MOST_WORDS = 10 };
    if (r->tokens.count == 2 && r->tokens.numbers == 2) {
        numbers[0] = r->tokens.items;
        numbers[1] = r->tokens.items + 1;
        return s->is_line || s->is_list;
    }
    return r->tokens.count <= MOST_WORDS && r->tokens.numbers + 2 <= r->tokens.count &&
           (numbers[0] = find_named(r, s, L"row", L"ry")) && (numbers[1] = find_named(r, s, L"col", L"cx"));
}

int nq_pair_length(const nq_reader *r, const nq_token *t)
{
    const nq_token *end = r->tokens.items + r->tokens.count;
    if (t->kind == NQ_KEY && t + 1 < end && t[1].kind == NQ_NUMBER && (t + 2 == end || t[2].kind != NQ_NUMBER))
        return 2;
    return t->kind == NQ_SQUARE;
}

nq_pair_contents nq_pair_contents_of(const nq_reader *r)
{
    nq_pair_contents c = {0};
    for (const nq_token *t = r->tokens.items; t < r->tokens.items + r->tokens.count;) {
        int length = nq_pair_length(r, t);
        c.pairs += length > 0;
        c.squares += length == 1;
        c.others += !length && t->kind != NQ_LABEL && t->kind != NQ_KEY;
        c.words += t->kind == NQ_WORD || t->kind == NQ_LABEL;
        if (!length && !c.odd && (t->kind == NQ_STRAY || (t->kind == NQ_NUMBER && !c.words)))
            c.odd = t;
        t += NQ_MAX(length, 1);
    }
    return c;
}
