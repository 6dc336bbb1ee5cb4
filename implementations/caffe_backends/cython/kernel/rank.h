/* Counting the rivals of each sample in a tile. Included once for each type of score, with:
 *
 *   SCORE        the type
 *   TYPED(name)  `name` made unique to the type
 *   LANE, LANES  for a type with vectors: the integer of its width, and how many fill a vector
 */

#include "scalar.h"

#ifdef LANES
#include "vector.h"

#include "planes.h"
#include "rows.h"

INLINE void TYPED(rank_by)(Rule rule, const Batch *batch, Tile *tile) {
    if (batch->inner == 1)
        TYPED(rank_rows)(rule, batch, tile);
    else if (batch->inner < LANES)
        TYPED(rank_singly)(batch, tile, 0, tile->size);
    else
        TYPED(rank_planes)(rule, batch, tile);
}

static void TYPED(rank)(const Batch *batch, Tile *tile) {
    WITH_CONSTANT_RULE(batch->rule, TYPED(rank_by), batch, tile);
}
#endif

#undef SCORE
#undef TYPED
#undef LANE
#undef LANES
