/* Ranking when a sample's scores are adjacent (inner == 1): a vector holds several classes. */

/* One row, reading nothing outside it. */
INLINE int32_t TYPED(rank_row)(Rule rule, const SCORE *row, int32_t classes, int32_t label) {
    Scores truth = TYPED(repeat)(row[label]);
    Lanes labels = TYPED(repeat_lane)(label), index = TYPED(lane_numbers)(), sum = {0};
    int32_t c = 0, rivals = OWN_COUNT(rule);
    for (; c <= classes - LANES; c += LANES, index += LANES)
        sum += TYPED(rivals_at)(rule, TYPED(load)(row + c), truth, index, labels);
    for (; c < classes; c++) rivals += TYPED(is_rival)(rule, row[c], row[label], c, label);
    for (int lane = 0; lane < LANES; lane++) rivals -= (int32_t)sum[lane];
    return rivals;
}

/* One row from each stream; the streams are `gap` rows apart. A row's last vector runs on into the
 * next row, and `own` marks the lanes to keep. Leaves minus the rivals, spread over the lanes. */
INLINE void TYPED(rank_abreast)(Rule rule, const SCORE *row, const int32_t *label, int64_t classes,
                                int streams, int gap, int vectors, Lanes own, Lanes *sums) {
    Scores truth[STREAMS];
    Lanes labels[STREAMS], index = TYPED(lane_numbers)();
    /* A row further ahead, the true score arrives in order, if the cache holds that much. */
    int64_t row_bytes = classes * (int64_t)sizeof *row;
    int64_t further = vectors > 2 && row_bytes <= LONGEST_ROW_AHEAD ? row_bytes : 0;
    for (int s = 0; s < streams; s++) {
        truth[s] = TYPED(repeat)(row[s * gap * classes + label[s * gap]]);
        labels[s] = TYPED(repeat_lane)(label[s * gap]);
        sums[s] = (Lanes){0};
    }
    for (int v = 1; v < vectors; v++, row += LANES, index += LANES)
        for (int s = 0; s < streams; s++) {
            Scores scores = TYPED(load)(row + s * gap * classes);
            prefetch_stream(row + s * gap * classes, further);
            sums[s] += TYPED(rivals_at)(rule, scores, truth[s], index, labels[s]);
        }
    for (int s = 0; s < streams; s++) {
        Scores scores = TYPED(load)(row + s * gap * classes);
        if (vectors == 1) prefetch_stream(row + s * gap * classes, 0);
        sums[s] += own & TYPED(rivals_at)(rule, scores, truth[s], index, labels[s]);
    }
}

/* As many of the tile's first `rows` as fill the streams evenly; returns how many. Summing across a
 * vector costs more than ranking a short row, so LANES rows are summed together. */
INLINE int TYPED(rank_streams)(Rule rule, const Batch *batch, Tile *tile, int rows, int streams,
                               int vectors) {
    int64_t classes = batch->classes;
    int gap = rows / (streams * LANES) * LANES;
    const SCORE *row = (const SCORE *)batch->scores + tile->first * classes;
    Lanes own = (Lanes)(TYPED(lane_numbers)() < (LANE)(classes - (int64_t)(vectors - 1) * LANES));
    for (int i = 0; i < gap; i += LANES) {
        Lanes sums[STREAMS][LANES];
        for (int j = 0; j < LANES; j++, row += classes) {
            const int32_t *label = tile->label + i + j;
            /* In a long row the true score lies beyond what has been fetched ahead. */
            if (vectors > LONGEST_ROW_AHEAD / VECTOR_BYTES && i + j + 1 < gap)
                for (int s = 0; s < streams; s++)
                    __builtin_prefetch(row + (s * gap + 1) * classes + label[s * gap + 1]);
            Lanes abreast[STREAMS];
            TYPED(rank_abreast)(rule, row, label, classes, streams, gap, vectors, own, abreast);
            for (int s = 0; s < streams; s++) sums[s][j] = abreast[s];
        }
        for (int s = 0; s < streams; s++) {
            Lanes rivals = OWN_COUNT(rule) - TYPED(sum_each)(sums[s]);
            TYPED(store_int32s)(tile->rivals + s * gap + i, rivals);
        }
    }
    return streams * gap;
}

INLINE void TYPED(rank_rows)(Rule rule, const Batch *batch, Tile *tile) {
    int64_t classes = batch->classes;
    int vectors = (int)((classes + LANES - 1) / LANES);
    /* The batch's last rows have too little after them to run on into. */
    int64_t overrun = (int64_t)vectors * LANES - classes;
    int64_t safe_rows = batch->outer - tile->first - (overrun + classes - 1) / classes;
    int rows = (int)smaller(larger(safe_rows, 0), tile->size), done;
    switch (vectors) {
    case 1: done = TYPED(rank_streams)(rule, batch, tile, rows, NARROW_STREAMS, 1); break;
    case 2: done = TYPED(rank_streams)(rule, batch, tile, rows, NARROW_STREAMS, 2); break;
    default: done = TYPED(rank_streams)(rule, batch, tile, rows, STREAMS, vectors); break;
    }
    for (int i = done; i < tile->size; i++) {
        const SCORE *row = (const SCORE *)batch->scores + (tile->first + i) * classes;
        tile->rivals[i] = TYPED(rank_row)(rule, row, batch->classes, tile->label[i]);
    }
}
