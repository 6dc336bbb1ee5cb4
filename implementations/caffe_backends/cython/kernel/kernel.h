/* The kernel's interface. It touches no Python object, so it runs without the GIL. */
#ifndef KERNEL_H
#define KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { HIGHER_INDEX_WINS, AGAINST_LABEL, LOWER_INDEX_WINS, FOR_LABEL } Rule;
typedef enum { FLOAT32, FLOAT64, LONG_DOUBLE, UINT8, INT32, INT64, UINT64 } Type;

/* Aligned, C-contiguous arrays: outer x classes x inner scores and outer x inner labels. */
typedef struct {
    const void *scores, *labels;
    Type score_type, label_type;
    int64_t outer, inner;
    int32_t classes, top_k;
    bool has_ignore_label;
    int32_t ignore_label;
    Rule rule;
} Batch;

#define NO_BAD_LABEL INT64_MAX

typedef struct {
    int64_t hits, count;
    int64_t first_bad_label; /* if there is one, the other fields mean nothing */
    int64_t *by_class;       /* NULL, or a zeroed (misses, hits) pair for each class */
    int32_t *rivals;         /* NULL, or room for a count at each position */
} Totals;

typedef struct InstructionSet InstructionSet;

/* The sets that this processor runs, fastest first; NULL past the last. */
const InstructionSet *instruction_set(int index);
const char *instruction_set_name(const InstructionSet *set);

/* Returns false if memory ran out. */
bool score_batch(const Batch *batch, const InstructionSet *set, int threads, Totals *totals);

/* The sum of `count` words: the least work that reads them all, for the benchmark to compare. */
uint32_t read_words(const uint32_t *words, int64_t count, const InstructionSet *set, int threads);

#endif
