/* Choosing the instruction set, and sharing a batch between threads.
 *
 * Threads last for one call, so there is no pool for a fork to break. They add integers, so the
 * result does not depend on how the work was shared.
 */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "instruction_set.h"

enum {
    MOST_THREADS = 256,
    ITEMS_PER_CLAIM = 1 << 20,
    STACK_BYTES = 1 << 20,
    MOST_CLASSES_WITH_COPIES = 256,
    BINS_PER_CACHE_LINE = 16,
    MOST_BIN_BYTES = 64 << 20,
};

const InstructionSet *instruction_set(int index) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && index-- == 0) return &AVX2;
#endif
    return index == 0 ? &BASELINE : NULL;
}

const char *instruction_set_name(const InstructionSet *set) { return set->name; }

/* Threads claim ranges in order as they become free, so a busy core holds nobody up. */
typedef struct {
    const InstructionSet *set;
    const void *input;
    int64_t total, step;
    _Atomic int64_t next;
} Work;

typedef struct {
    Work *work;
    pthread_t thread;
    Tally tally;
    uint32_t sum;
} Worker;

static bool claim(Work *work, int64_t *begin, int64_t *end) {
    *begin = atomic_fetch_add(&work->next, work->step);
    *end = smaller(*begin + work->step, work->total);
    return *begin < work->total;
}

/* The caller is the first worker. If a thread cannot start, the others claim its share. */
static void run(void *(*task)(void *), Worker *workers, int count) {
    int started = 1;
    pthread_attr_t attributes;
    if (count > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES); /* musl's default is too small */
        while (started < count &&
               pthread_create(&workers[started].thread, &attributes, task, &workers[started]) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    task(&workers[0]);
    for (int i = 1; i < started; i++) pthread_join(workers[i].thread, NULL);
}

static void *score_task(void *argument) {
    Worker *worker = argument;
    Work *work = worker->work;
    Tally tally = worker->tally; /* a copy, since neighbouring workers share a cache line */
    for (int64_t begin, end; claim(work, &begin, &end);) {
        work->set->score(work->input, begin, end, &tally);
        /* Every earlier range has been claimed, so the first bad label will still be found. */
        if (tally.first_bad_label != NO_BAD_LABEL) atomic_store(&work->next, work->total);
    }
    worker->tally = tally;
    return NULL;
}

static void add_tally(const Tally *tally, int64_t classes, Totals *totals) {
    totals->hits += tally->hits;
    totals->count += tally->count;
    totals->first_bad_label = smaller(totals->first_bad_label, tally->first_bad_label);
    if (!tally->bins) return;
    for (int copy = 0; copy < (tally->bin_stride ? BIN_COPIES : 1); copy++)
        for (int64_t bin = 0; bin < 2 * classes; bin++)
            totals->by_class[bin] += tally->bins[copy * tally->bin_stride + 2 + bin];
}

bool score_batch(const Batch *batch, const InstructionSet *set, int threads, Totals *totals) {
    int64_t positions = batch->outer * batch->inner;
    int64_t histogram = 2 * ((int64_t)batch->classes + 1);
    int64_t bin_stride = batch->classes <= MOST_CLASSES_WITH_COPIES ? histogram : 0;
    int64_t bins_each = histogram + (BIN_COPIES - 1) * bin_stride + BINS_PER_CACHE_LINE;
    int64_t *bins = NULL;
    threads = (int)smaller(threads, MOST_THREADS);
    if (totals->by_class) {
        threads = (int)smaller(threads, 1 + MOST_BIN_BYTES / (bins_each * (int64_t)sizeof *bins));
        if (!(bins = calloc((size_t)(threads * bins_each), sizeof *bins))) return false;
    }

    int64_t unit = batch->inner == 1 ? ROWS_PER_STEP : TILE;
    int64_t step = (ITEMS_PER_CLAIM / batch->classes / unit + 1) * unit;
    Work work = {set, batch, positions, smaller(step, positions / threads + 1), 0};
    Worker workers[threads];
    for (int i = 0; i < threads; i++) {
        int64_t *own_bins = bins ? bins + i * bins_each : NULL;
        Tally tally = {0, 0, NO_BAD_LABEL, own_bins, bin_stride, totals->rivals};
        workers[i] = (Worker){.work = &work, .tally = tally};
    }
    run(score_task, workers, threads);

    totals->hits = totals->count = 0;
    totals->first_bad_label = NO_BAD_LABEL;
    for (int i = 0; i < threads; i++) add_tally(&workers[i].tally, batch->classes, totals);
    free(bins);
    return true;
}

static void *read_task(void *argument) {
    Worker *worker = argument;
    Work *work = worker->work;
    for (int64_t begin, end; claim(work, &begin, &end);)
        worker->sum += work->set->sum_words((const uint32_t *)work->input + begin, end - begin);
    return NULL;
}

uint32_t read_words(const uint32_t *words, int64_t count, const InstructionSet *set, int threads) {
    threads = (int)smaller(threads, MOST_THREADS);
    Work work = {set, words, count, ITEMS_PER_CLAIM, 0};
    Worker workers[threads];
    for (int i = 0; i < threads; i++) workers[i] = (Worker){.work = &work};
    run(read_task, workers, threads);
    uint32_t sum = 0;
    for (int i = 0; i < threads; i++) sum += workers[i].sum;
    return sum;
}
