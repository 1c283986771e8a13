/* The table by which kernels without a compress instruction pack the words that they keep. */
#pragma once

#include <stdint.h>

/* Row m lists the positions of the bits of m, then zeros. It is filled before any kernel is handed out. */
extern uint32_t nq_pack_order[256][8];
