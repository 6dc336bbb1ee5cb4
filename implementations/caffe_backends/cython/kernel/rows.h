/* Ranking when a sample's scores are adjacent (inner == 1): a vector holds several classes. */

#ifndef AHEAD
#define AHEAD 2048
#endif

/* Minus the row's rivals, spread over the lanes. The last vector reads on into the next row, and
 * `own` marks the lanes of it that belong to this one. */
INLINE Lanes TYPED(row_rivals)(Rule rule, const SCORE *row, int32_t label, int vectors, Lanes own) {
    Scores truth = TYPED(repeat)(row[label]);
    Lanes labels = TYPED(repeat_lane)(label), index = TYPED(lane_numbers)(), sum = {0};
    for (int i = 1; i < vectors; i++, row += LANES, index += LANES) {
        __builtin_prefetch((const char *)row + AHEAD);
        sum += TYPED(rivals_at)(rule, TYPED(load)(row), truth, index, labels);
    }
    if (vectors != 2) __builtin_prefetch((const char *)row + AHEAD);
    return sum + (own & TYPED(rivals_at)(rule, TYPED(load)(row), truth, index, labels));
}

/* Summing across a vector costs more than ranking a short row, so LANES rows share the cost. */
INLINE void TYPED(rank_row_groups)(Rule rule, const Batch *batch, Tile *tile, int rows, int vectors) {
    int64_t classes = batch->classes;
    const SCORE *row = (const SCORE *)batch->scores + tile->first * classes;
    Lanes own = (Lanes)(TYPED(lane_numbers)() < (LANE)(classes - (int64_t)(vectors - 1) * LANES));
    for (int i = 0; i < rows; i += LANES) {
        Lanes sums[LANES];
#pragma GCC unroll 8
        for (int j = 0; j < LANES; j++, row += classes)
            sums[j] = TYPED(row_rivals)(rule, row, tile->label[i + j], vectors, own);
        TYPED(store_int32s)(tile->rivals + i, OWN_COUNT(rule) - TYPED(sum_each)(sums));
    }
}

INLINE void TYPED(rank_rows)(Rule rule, const Batch *batch, Tile *tile) {
    int64_t classes = batch->classes;
    int vectors = (int)((classes + LANES - 1) / LANES);
    /* The batch's last rows have too little after them to read on into. */
    int64_t overrun = (int64_t)vectors * LANES - classes;
    int64_t safe = batch->outer - tile->first - (overrun + classes - 1) / classes;
    int rows = (int)(safe < 0 ? 0 : safe < tile->size ? safe : tile->size) / LANES * LANES;
    switch (vectors) {
    case 1: TYPED(rank_row_groups)(rule, batch, tile, rows, 1); break;
    case 2: TYPED(rank_row_groups)(rule, batch, tile, rows, 2); break;
    default: TYPED(rank_row_groups)(rule, batch, tile, rows, vectors); break;
    }
    TYPED(rank_singly)(rule, batch, tile, rows, tile->size);
}
