#include "boards/tokens.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "base/numbers.h"
#include "boards/diagram.h"

enum { MOST_TOKENS = 2 * NQ_MAX_CHECKED_N + 64 };

/* The value of the digits at *at, which it moves past. */
static int take_digits(const wchar_t **at, const wchar_t *end)
{
    int64_t value = 0;
    for (; *at < end && nq_is_digit(**at); ++*at)
        value = NQ_MIN(10 * value + (**at - '0'), INT32_MAX);
    return (int)value;
}

static bool is_number(const wchar_t *word, const wchar_t *end, int *value)
{
    const wchar_t *digits = word + (*word == '-'), *at = digits;
    *value = take_digits(&at, end) * (*word == '-' ? -1 : 1);
    if (*word == '-' && !*value)
        return false;
    if (at == digits || at == end || *at != '.')
        return at > digits && at == end;
    wchar_t *real_end;
    double real = wcstod(word, &real_end);
    if (real_end != end || real != floor(real) || fabs(real) > INT32_MAX)
        return false;
    *value = (int)real;
    return true;
}

static bool is_square(const wchar_t *word, const wchar_t *end, nq_token *token)
{
    word += end - word > 2 && wcschr(L"Qq\u2655\u265b", word[0]) && nq_is_letter(word[1]);
    if (!nq_is_letter(*word) || end - word > 3)
        return false;
    token->file = (uint8_t)((*word++ | 0x20) - 'a');
    const wchar_t *digits = word;
    token->value = take_digits(&word, end);
    return word == end && word > digits;
}

/* For what is no number. */
static nq_token_kind kind_of(const wchar_t *word, const wchar_t *end, nq_token *token)
{
    if (is_square(word, end, token))
        return NQ_SQUARE;
    if (*word == '#' || end[-1] == ')' || (end - word == 1 && wcschr(L"->*", *word)))
        return NQ_LABEL;
    bool has_letter = false, has_digit = false;
    for (const wchar_t *c = word; c < end; c++) {
        if (*c == '.' || (*c > '~' && *c != NQ_BAD_CHARACTER) ||
            (c + 1 < end && nq_is_letter(*c) && nq_is_letter(c[1])))
            return NQ_WORD;
        has_letter |= nq_is_letter(*c);
        has_digit |= nq_is_digit(*c);
    }
    return end - word <= 2 || (has_letter && has_digit) ? NQ_STRAY : NQ_WORD;
}

/* The length of the sign, at `at`, that attaches a value to what stands before it; or 0. */
static size_t attaching_sign(const wchar_t *word, const wchar_t *at)
{
    if (*at == ':' || *at == '=')
        return 1 + (at[1] == '=' || at[1] == '>');
    if (*at == '-' && at[1] == '>')
        return 2;
    return (*at == '/' || *at == '-') && at > word && nq_is_digit(at[-1]) && nq_is_digit(at[1]);
}

/* Fills in the token that begins at `word`, and returns where it ends. */
static const wchar_t *take_token(const wchar_t *word, const wchar_t *limit, nq_token *token)
{
    const wchar_t *end = word;
    while (end < limit && (nq_is_digit(*end) || (!nq_is_punctuation(*end) && !attaching_sign(word, end))))
        end++;
    token->length = (uint32_t)(end - word);
    const wchar_t *next = end;
    while (next < limit && (*next == ' ' || *next == '"'))
        next++;
    size_t sign = next < limit ? attaching_sign(word, next) : 0;
    if (!sign) {
        token->kind = is_number(word, end, &token->value) ? NQ_NUMBER : kind_of(word, end, token);
        return end;
    }
    const wchar_t *digits = end;
    while (digits > word && nq_is_digit(digits[-1]))
        digits--;
    token->kind = digits < end ? NQ_KEY : NQ_LABEL;
    token->value = take_digits(&digits, end);
    return NQ_MIN(next + sign, limit);
}

static bool follows_at_once(const nq_token *token)
{
    return token[-1].kind == NQ_KEY && token[-1].at + token[-1].length + 1 == token->at;
}

/* "0,1 1,3 2,0 3,2" is four pairs, as one separator stands within them and another between. */
static bool are_in_pairs(const nq_token *t, size_t count)
{
    if (count < 8 || count % 2 || t[1].separator == t[2].separator)
        return false;
    for (size_t i = 0; i < count; i++)
        if (t[i].kind != NQ_NUMBER || (i > 2 && t[i].separator != t[i - 2].separator))
            return false;
    return true;
}

/* What a number is depends on its neighbours: the 1 of "1. 2 4 1 3" is a label, 10:22:33 is a time, and 2-4-1-3 is a
 * list. */
static void reconsider(nq_tokens *tokens, const wchar_t *chars)
{
    nq_token *t = tokens->items;
    if (tokens->count > 1 && t->kind == NQ_NUMBER && chars[t->at + t->length - 1] == '.' &&
        !wmemchr(chars + t[1].at, '.', t[1].length))
        t->kind = NQ_LABEL;
    size_t first = 0;
    while (first < tokens->count && t[first].kind != NQ_NUMBER)
        first++;
    if (first < tokens->count && are_in_pairs(t + first, tokens->count - first))
        for (size_t i = first; i < tokens->count; i += 2)
            t[i].kind = NQ_KEY;
    for (size_t i = 0; i < tokens->count; i++) {
        size_t keys = 0;
        while (t[i].kind == NQ_NUMBER && keys < i && follows_at_once(&t[i - keys]))
            keys++;
        if (keys == 2)
            t[i].kind = NQ_WORD;
        else if (keys > 2 && chars[t[i].at - 1] == '-')
            for (size_t key = i - keys; key < i; key++, tokens->numbers++)
                t[key].kind = NQ_NUMBER;
        tokens->numbers += t[i].kind == NQ_NUMBER;
    }
}

nq_status nq_tokens_read(nq_tokens *tokens, const nq_text *text, const nq_segment *segment, nq_error *err)
{
    const wchar_t *chars = nq_text_at(text, segment->place.offset), *limit = chars + segment->length;
    tokens->count = tokens->numbers = 0;
    nq_token token = {0};
    for (const wchar_t *at = chars; at < limit;) {
        if (nq_is_punctuation(*at)) {
            token.line += *at == '\n';
            if (nq_is_separator(*at) && (!token.separator || *at == token.separator) && token.separators < UINT8_MAX) {
                token.separator = (char)*at;
                token.separators++;
            }
            at++;
            continue;
        }
        if (tokens->count == MOST_TOKENS)
            return nq_fail_at(text, segment->place, err, NQ_ERR_INPUT, "this list is too long; the largest N is %d",
                              NQ_MAX_CHECKED_N);
        if (!NQ_RESERVE(tokens->items, tokens->room, tokens->count + 1))
            return nq_fail_memory(err);
        token.at = (uint32_t)(at - chars);
        at = take_token(at, limit, &token);
        tokens->items[tokens->count++] = token;
        token = (nq_token){.line = token.line};
    }
    reconsider(tokens, chars);
    return NQ_OK;
}
