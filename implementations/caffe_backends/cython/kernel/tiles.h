/* The kernel's body, compiled once for each instruction set with VECTOR_BYTES defined.
 *
 * Positions are taken a tile at a time: check the labels, count each sample's rivals, add up the
 * hits. Ranking sees only the checked copy of the labels, so no label can send it out of bounds.
 */

#define INLINE static inline __attribute__((always_inline))

/* Inlining `function` once for each rule gives every rule its own loops, with no branch in them. */
#define WITH_CONSTANT_RULE(rule, function, ...)                              \
    switch (rule) {                                                          \
    case HIGHER_INDEX_WINS: function(HIGHER_INDEX_WINS, __VA_ARGS__); break; \
    case AGAINST_LABEL: function(AGAINST_LABEL, __VA_ARGS__); break;         \
    case LOWER_INDEX_WINS: function(LOWER_INDEX_WINS, __VA_ARGS__); break;   \
    case FOR_LABEL: function(FOR_LABEL, __VA_ARGS__); break;                 \
    }

/* Where a count of rivals starts. Master counts the true class too, and takes one off. */
#define OWN_COUNT(rule) ((rule) == AGAINST_LABEL ? -1 : 0)

typedef struct {
    int64_t first; /* position in the batch */
    int size;
    int32_t label[TILE];   /* a class; 0 where the label is ignored */
    int32_t counted[TILE]; /* -1, or 0 where the label is ignored */
    int32_t rivals[TILE];
} Tile;

/* The end of the group of planes that starts at `first`. A short last group joins the previous. */
INLINE int32_t end_of_group(int32_t first, int32_t classes) {
    return classes - first < STREAMS + STREAMS / 2 + 1 ? classes : first + STREAMS;
}

/* The address may lie past the array: a prefetch never faults, and this forms no such pointer. */
INLINE const void *address_past(const void *address, int64_t bytes) {
    return (const void *)((uintptr_t)address + (uintptr_t)bytes);
}

INLINE void prefetch_past(const void *address, int64_t bytes) {
    __builtin_prefetch(address_past(address, bytes), 0, 2);
}

enum { BYTES_AHEAD = 1024, LONGEST_ROW_AHEAD = 4096 };

/* Left to its own prefetcher, a core that is busy ranking takes turns at reading and computing. */
INLINE void prefetch_stream(const void *address, int64_t more_bytes) {
    __builtin_prefetch(address_past(address, BYTES_AHEAD + more_bytes), 0, 3);
}

#include "labels.h"
#include "tally.h"

#define SCORE float
#define LANE int32_t
#define LANES (VECTOR_BYTES / 4)
#define TYPED(name) name##_float32
#include "rank.h"

#define SCORE double
#define LANE int64_t
#define LANES (VECTOR_BYTES / 8)
#define TYPED(name) name##_float64
#include "rank.h"

/* No vector type holds these three exactly. */
#define SCORE long double
#define TYPED(name) name##_long_double
#include "rank.h"

#define SCORE int64_t
#define TYPED(name) name##_int64
#include "rank.h"

#define SCORE uint64_t
#define TYPED(name) name##_uint64
#include "rank.h"

static void rank(const Batch *batch, Tile *tile) {
    switch (batch->score_type) {
    case FLOAT32: rank_float32(batch, tile); break;
    case FLOAT64: rank_float64(batch, tile); break;
    case LONG_DOUBLE: rank_singly_long_double(batch, tile, 0, tile->size); break;
    case INT64: rank_singly_int64(batch, tile, 0, tile->size); break;
    default: rank_singly_uint64(batch, tile, 0, tile->size); break;
    }
}

static void score_positions(const Batch *batch, int64_t begin, int64_t end, Tally *tally) {
    Tile tile;
    for (tile.first = begin; tile.first < end; tile.first += tile.size) {
        tile.size = end - tile.first < TILE ? (int)(end - tile.first) : TILE;
        if (!read_labels(batch, &tile)) {
            tally->first_bad_label = tile.first + first_bad_label(batch, &tile);
            return;
        }
        rank(batch, &tile);
        add_tile(&tile, batch, tally);
    }
}

/* In explicit vectors: GCC turns the plain loop into scalar additions, which are slower than memory
 * and would flatter the kernel. The streams are a few cache lines short of equal quarters, so that
 * they do not compete for one cache set. */
static uint32_t sum_words(const uint32_t *words, int64_t count) {
    typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES)));
    enum { RUN = VECTOR_BYTES / sizeof *words, STAGGER = 17 * 16 };
    int64_t gap = larger(count / STREAMS - STAGGER, 0) / RUN * RUN;
    Words sums[STREAMS] = {{0}};
    for (int64_t i = 0; i < gap; i += RUN)
        for (int s = 0; s < STREAMS; s++) {
            Words vector;
            memcpy(&vector, words + s * gap + i, sizeof vector);
            sums[s] += vector;
        }
    uint32_t sum = 0;
    for (int64_t i = STREAMS * gap; i < count; i++) sum += words[i];
    for (int s = 0; s < STREAMS; s++)
        for (int lane = 0; lane < RUN; lane++) sum += sums[s][lane];
    return sum;
}
