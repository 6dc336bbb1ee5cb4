/* Ranking when each class has a plane of its own (inner > 1): a vector holds several positions.
 *
 * A run is the part of a tile that lies in one image. Its planes are read a few at a time, each
 * from end to end. Where LANES does not divide the run, the last vector overlaps the one before.
 */

typedef struct {
    const SCORE *scores; /* of class 0 */
    const int32_t *label;
    int32_t *rivals;
    int64_t inner;
    int32_t classes;
    int size, vectors;
} TYPED(Run);

INLINE int TYPED(start_of)(TYPED(Run) run, int vector) {
    return (int)smaller(vector * LANES, run.size - LANES);
}

/* Counting needs the true scores first, and fetching them touches every plane. So the next run is
 * requested while this one is counted. */
INLINE void TYPED(count_rivals)(Rule rule, TYPED(Run) run) {
    SCORE truths[TILE];
    Lanes sums[TILE / LANES];
    int64_t next_run = run.size < run.inner ? run.size : run.classes * run.inner;
    for (int i = 0; i < run.size; i++) truths[i] = run.scores[run.label[i] * run.inner + i];
    memset(sums, 0, (size_t)run.vectors * sizeof *sums);
    for (int32_t first = 0, last; first < run.classes; first = last) {
        last = end_of_group(first, run.classes);
        for (int v = 0; v < run.vectors; v++) {
            int i = TYPED(start_of)(run, v);
            Scores truth = TYPED(load)(truths + i);
            Lanes labels = TYPED(load_int32s)(run.label + i), index = TYPED(repeat_lane)(first);
            Lanes sum = sums[v];
            for (int32_t c = first; c < last; c++, index += 1) {
                const SCORE *scores = run.scores + c * run.inner + i;
                prefetch_past(scores, next_run * (int64_t)sizeof *scores);
                sum += TYPED(rivals_at)(rule, TYPED(load)(scores), truth, index, labels);
            }
            sums[v] = sum;
        }
    }
    for (int v = 0; v < run.vectors; v++)
        TYPED(store_int32s)(run.rivals + TYPED(start_of)(run, v), OWN_COUNT(rule) - sums[v]);
}

/* The best score so far, and its class; -1 if the rule lets nobody win a tie for first place. */
typedef struct {
    Scores score;
    Lanes index;
} TYPED(Leader);

/* Lets classes [first, first + count) challenge the leaders. Returns -1 in a lane that met NaN. */
INLINE Lanes TYPED(challenge)(Rule rule, TYPED(Run) run, TYPED(Leader) *leaders, int32_t first,
                              int count) {
    Lanes met_nan = {0};
    /* After these planes come the next ones, or the first ones of the image's next run. */
    bool goes_back = first + count == run.classes && run.size < run.inner;
    int64_t to_next = goes_back ? -first * run.inner : count * run.inner - run.size;
    for (int v = 0; v < run.vectors; v++) {
        int64_t skip = v < run.vectors - BYTES_AHEAD / VECTOR_BYTES ? 0 : to_next;
        const SCORE *plane = run.scores + first * run.inner + TYPED(start_of)(run, v);
        TYPED(Leader) leader = {TYPED(repeat)(-__builtin_inff()), {0}};
        if (first > 0) leader = leaders[v];
        for (int c = 0; c < count; c++, plane += run.inner) {
            Scores scores = TYPED(load)(plane);
            prefetch_stream(plane, skip * (int64_t)sizeof *plane);
            Lanes index = TYPED(repeat_lane)(first + c);
            if (rule == AGAINST_LABEL) index |= (Lanes)(scores == leader.score);
            Lanes takes = (Lanes)(scores >= leader.score);
            leader.index = TYPED(select)(takes, index, leader.index);
            leader.score = (Scores)TYPED(select)(takes, (Lanes)scores, (Lanes)leader.score);
            met_nan |= (Lanes)(scores != scores);
        }
        leaders[v] = leader;
    }
    return met_nan;
}

/* For top-1 it is enough to know who leads, which needs no true score and so reads each plane once.
 * Gives 0 rivals to a hit and 1 to a miss. Returns false if the run holds a NaN, which has no
 * place in an order. With a single class, a score of -inf would tie with the starting leader. */
INLINE bool TYPED(find_leaders)(Rule rule, TYPED(Run) run) {
    TYPED(Leader) leaders[TILE / LANES];
    Lanes met_nan = {0};
    for (int32_t first = 0, last; first < run.classes; first = last) {
        last = end_of_group(first, run.classes);
        if (last - first == STREAMS)
            met_nan |= TYPED(challenge)(rule, run, leaders, first, STREAMS);
        else
            met_nan |= TYPED(challenge)(rule, run, leaders, first, last - first);
    }
    for (int v = 0; v < run.vectors; v++) {
        int i = TYPED(start_of)(run, v);
        Lanes hit = (Lanes)(leaders[v].index == TYPED(load_int32s)(run.label + i));
        TYPED(store_int32s)(run.rivals + i, hit + 1);
    }
    for (int lane = 0; lane < LANES; lane++)
        if (met_nan[lane]) return false;
    return true;
}

INLINE void TYPED(rank_planes)(Rule rule, const Batch *batch, Tile *tile) {
    int64_t inner = batch->inner;
    bool leader_decides = (rule == HIGHER_INDEX_WINS || rule == AGAINST_LABEL) &&
                          batch->top_k == 1 && batch->classes > 1;
    for (int i = 0, size; i < tile->size; i += size) {
        int64_t image = (tile->first + i) / inner, offset = (tile->first + i) % inner;
        size = (int)smaller(inner - offset, tile->size - i);
        TYPED(Run) run = {
            .scores = (const SCORE *)batch->scores + image * batch->classes * inner + offset,
            .label = tile->label + i,
            .rivals = tile->rivals + i,
            .inner = inner,
            .classes = batch->classes,
            .size = size,
            .vectors = (size + LANES - 1) / LANES,
        };
        if (size < LANES)
            TYPED(rank_singly)(batch, tile, i, i + size);
        else if (!leader_decides || !TYPED(find_leaders)(rule, run))
            TYPED(count_rivals)(rule, run);
    }
}
