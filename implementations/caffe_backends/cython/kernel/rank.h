/* Counting the rivals of each sample in a tile. Included once for each type of score, with:
 *
 *   SCORE        the type
 *   TYPED(name)  `name` made unique to the type
 *   LANE, LANES  for a type with vectors: the integer of its width, and how many fill a vector
 *
 * `rule` is always a constant by the time these functions are inlined, so each rule gets its own
 * loops with no branch in them.
 */

#include "scalar.h"

#ifdef LANES
#include "vector.h"

#include "planes.h"
#include "rows.h"
#endif

INLINE void TYPED(rank_by)(Rule rule, const Batch *batch, Tile *tile) {
#ifdef LANES
    if (batch->inner == 1) {
        TYPED(rank_rows)(rule, batch, tile);
        return;
    }
    if (batch->inner >= LANES) {
        TYPED(rank_planes)(rule, batch, tile);
        return;
    }
#endif
    TYPED(rank_singly)(rule, batch, tile, 0, tile->size);
}

static void TYPED(rank)(const Batch *batch, Tile *tile) {
    switch (batch->rule) {
    case HIGHER_INDEX_WINS: TYPED(rank_by)(HIGHER_INDEX_WINS, batch, tile); break;
    case AGAINST_LABEL: TYPED(rank_by)(AGAINST_LABEL, batch, tile); break;
    case LOWER_INDEX_WINS: TYPED(rank_by)(LOWER_INDEX_WINS, batch, tile); break;
    case FOR_LABEL: TYPED(rank_by)(FOR_LABEL, batch, tile); break;
    }
}

#undef SCORE
#undef TYPED
#undef LANE
#undef LANES
