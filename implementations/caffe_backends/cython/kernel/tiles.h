/* The kernel's body, compiled once for each instruction set with VECTOR_BYTES defined.
 *
 * Positions are taken a tile at a time: check the labels, count each sample's rivals, add up the
 * hits. Ranking sees only the checked copy of the labels, so no label can send it out of bounds.
 */

#define INLINE static inline __attribute__((always_inline))

/* Where a count of rivals starts. Master counts the true class too, and takes one off. */
#define OWN_COUNT(rule) ((rule) == AGAINST_LABEL ? -1 : 0)

enum { TILE = 256, CACHE_LINE = 64 };

typedef struct {
    int64_t first; /* position in the batch */
    int size;
    int32_t label[TILE];   /* a class; 0 where the label is ignored */
    int32_t counted[TILE]; /* -1, or 0 where the label is ignored */
    int32_t rivals[TILE];
} Tile;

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
    case LONG_DOUBLE: rank_long_double(batch, tile); break;
    case INT64: rank_int64(batch, tile); break;
    default: rank_uint64(batch, tile); break;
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
        add_tile(&tile, batch->top_k, tally);
    }
}

static uint32_t sum_words(const uint32_t *words, int64_t count) {
    enum { RUN = 64 };
    uint32_t sums[RUN] = {0}, sum = 0;
    int64_t i = 0;
    for (; i + RUN <= count; i += RUN)
        for (int j = 0; j < RUN; j++) sums[j] += words[i + j];
    for (; i < count; i++) sum += words[i];
    for (int j = 0; j < RUN; j++) sum += sums[j];
    return sum;
}
