/* What a caller asks of the reader of boards, and where the boards go. */
#pragma once

#include <wchar.h>

#include "base/error.h"
#include "base/listener.h"
#include "boards/diagram.h"

/* The characters of --cells for a placed queen, a free cell and perhaps a forbidden one, and a 0. */
typedef wchar_t nq_alphabet[4];

typedef struct {
    int n; /* that the boards must have, or negative for any */
    bool one_based;
    nq_alphabet cells; /* empty if the file is to show its own */
    /* For `check`: the file may hold any number of boards, and they are meant as solutions. What is wrong with one is
     * then NQ_ERR_CHECK. Otherwise it holds one board, which may lack queens. */
    bool is_list;
    nq_status (*take)(void *context, const nq_diagram *board, nq_error *err); /* the board lasts until it returns */
    void *context;
    nq_listener listener; /* for what is read one way, but may have been meant in another */
} nq_reading;
