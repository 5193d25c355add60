/* jump X0 X1 X2 X3 X4 SUBSEQUENCES DRAWS prints the five words after both skips. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "precalc_xorwow_skipahead_matrices.hpp"
#include "precalc_xorwow_skipahead_sequence_matrices_kernel.h"

static void apply(const unsigned *matrix, unsigned *x) {
    unsigned sum[XORWOW_DIM] = {0};
    for (int row = 0; row < XORWOW_DIM * XORWOW_BITS; row++)
        if (x[row / XORWOW_BITS] >> row % XORWOW_BITS & 1)
            for (int word = 0; word < XORWOW_DIM; word++) sum[word] ^= matrix[row * XORWOW_DIM + word];
    memcpy(x, sum, sizeof sum);
}

static void skip(const unsigned table[][XORWOW_PRECALC_MATRICES_SZ], const char *decimal, unsigned *x) {
    unsigned long long count = strtoull(decimal, NULL, 10);
    for (int entry = 0; entry < XORWOW_PRECALC_MATRICES_NUM; entry++, count >>= XORWOW_JUMP_LOG2)
        for (int times = count & XORWOW_JUMP_LOG2_MASK; times > 0; times--) apply(table[entry], x);
}

int main(int argc, char **argv) {
    unsigned x[XORWOW_DIM];
    if (argc != XORWOW_DIM + 3) return 1;
    for (int word = 0; word < XORWOW_DIM; word++) x[word] = strtoul(argv[1 + word], NULL, 10);
    skip(precalc_xorwow_skipahead_sequence_matrices, argv[XORWOW_DIM + 1], x);
    skip(precalc_xorwow_skipahead_matrices, argv[XORWOW_DIM + 2], x);
    for (int word = 0; word < XORWOW_DIM; word++) printf("%u\n", x[word]);
    return 0;
}
