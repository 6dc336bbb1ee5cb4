/* One score at a time: for types without vectors, and for what is too short to fill one. */

/* `x != x` asks for NaN, and the integer types share this code. */
#pragma GCC diagnostic ignored "-Wtautological-compare"

INLINE bool TYPED(is_rival)(Rule rule, SCORE score, SCORE truth, int32_t index, int32_t label) {
    switch (rule) {
    case HIGHER_INDEX_WINS: return (score > truth) | ((index > label) & !(score < truth));
    case AGAINST_LABEL: return score >= truth;
    case LOWER_INDEX_WINS:
        return (!(score <= truth) & (truth == truth)) |
               ((index < label) & ((score == truth) | (score != score)));
    default: return score > truth;
    }
}

INLINE void TYPED(rank_singly)(Rule rule, const Batch *batch, Tile *tile, int from, int to) {
    int64_t inner = batch->inner;
    int32_t classes = batch->classes;
    for (int i = from; i < to; i++) {
        int64_t position = tile->first + i;
        const SCORE *scores =
            (const SCORE *)batch->scores + position / inner * classes * inner + position % inner;
        int32_t label = tile->label[i], rivals = OWN_COUNT(rule);
        SCORE truth = scores[label * inner];
        for (int32_t index = 0; index < classes; index++)
            rivals += TYPED(is_rival)(rule, scores[index * inner], truth, index, label);
        tile->rivals[i] = rivals;
    }
}
