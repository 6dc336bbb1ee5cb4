/* What each instruction set provides to the threads. */
#ifndef INSTRUCTION_SET_H
#define INSTRUCTION_SET_H

#include "kernel.h"

enum {
    /* Positions that are checked, ranked and added up together. */
    TILE = 4096,
    /* A core reads memory faster from several places at once than from one. */
    STREAMS = 4,
    /* Rows of a vector or two need more registers for their length, and go faster with fewer. */
    NARROW_STREAMS = 2,
    /* Rows are ranked fastest in multiples of this. */
    ROWS_PER_STEP = STREAMS * 8,
};

static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

/* One thread's running totals. */
typedef struct {
    int64_t hits, count, first_bad_label;
    /* NULL, or BIN_COPIES histograms, `bin_stride` apart (0 if they are one and the same). Each has
     * a (misses, hits) pair for the ignored positions and then one for each class. */
    int64_t *bins;
    int64_t bin_stride;
    int32_t *rivals;
} Tally;

/* Neighbouring pixels share a label, and increments of one counter wait for each other. */
enum { BIN_COPIES = 4 };

struct InstructionSet {
    const char *name;
    /* Adds positions [begin, end) to the tally, stopping at a label that is out of range. */
    void (*score)(const Batch *batch, int64_t begin, int64_t end, Tally *tally);
    uint32_t (*sum_words)(const uint32_t *words, int64_t count);
};

extern const InstructionSet BASELINE;
#ifdef __x86_64__
extern const InstructionSet AVX2;
#endif

#endif
