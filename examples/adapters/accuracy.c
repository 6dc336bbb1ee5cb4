/* Caffe 1.0's Accuracy layer in C, speaking the protocol of docs/backends.md.
 *
 *     cc -O2 -o accuracy accuracy.c
 *     caffe-conformance run --backend exec:./accuracy
 *
 * Requests are compact JSON, and no key of an accuracy request occurs inside a value, so strstr
 * is parser enough. It assumes a little-endian machine.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { long axes, shape[32], count; float *data; } Tensor;

#define VALUE(json, key) (strstr(json, "\"" key "\":") + strlen("\"" key "\":"))

/* Decodes the base64 into `data`, which stays NULL unless the tensor is float32. */
static Tensor read_tensor(char *json) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Tensor tensor = {.count = 1};
    for (char *at = VALUE(json, "shape"); at[0] != ']' && at[1] != ']' && tensor.axes < 32;)
        tensor.count *= tensor.shape[tensor.axes++] = strtol(at + 1, &at, 10);
    if (strncmp(VALUE(json, "dtype"), "\"float32\"", 9) != 0) return tensor;
    unsigned char *out = malloc(tensor.count * sizeof(float) + 1);
    if (!out) abort();
    tensor.data = (float *)out;
    uint32_t bits = 0, held = 0;
    for (char *at = VALUE(json, "data") + 1; *at != '"' && *at != '='; at++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *at) - digits);
        if ((held += 6) >= 8) *out++ = (unsigned char)(bits >> (held -= 8));
    }
    return tensor;
}

/* The part to replace with your own: is `label` among the best `top_k` of a strided row? */
static int is_hit(const float *row, long classes, long stride, long label, long top_k) {
    long rivals = 0;
    for (long other = 0; other < classes; other++) {
        float score = row[other * stride], own = row[label * stride];
        rivals += score > own || (!(score < own) && other > label); /* the higher index wins */
    }
    return rivals < top_k;
}

/* Prints the reply's keys, all but `id`. Numbers go in quotes, since JSON has no NaN. */
static int answer(char *request, Tensor scores, Tensor labels) {
    long top_k = atol(VALUE(request, "top_k")), axis = atol(VALUE(request, "axis"));
    char *ignored = VALUE(request, "ignore_label");
    if (!scores.data || !labels.data) return printf("\"unsupported\":\"not float32\"");
    if (axis < 0) axis += scores.axes;
    if (axis < 0 || axis >= scores.axes) return printf("\"rejected\":\"no such axis\"");
    long classes = scores.shape[axis], inner = 1;
    while (++axis < scores.axes) inner *= scores.shape[axis];
    if (top_k > classes) return printf("\"rejected\":\"top_k is above the class count\"");
    if (labels.count * classes != scores.count) return printf("\"rejected\":\"label count\"");

    /* Caffe counts in floats, and so stops at 2^24; only the total of samples is an integer. */
    float hits = 0, (*by_class)[2] = calloc(classes + 1, sizeof *by_class);
    long count = 0;
    if (!by_class) abort();
    for (long at = 0; at < labels.count; at++) {
        long label = (long)labels.data[at];
        if (*ignored != 'n' && label == atol(ignored)) continue;
        if (label < 0 || label >= classes) {
            free(by_class);
            return printf("\"rejected\":\"a label is no class\"");
        }
        const float *row = scores.data + at / inner * classes * inner + at % inner;
        int hit = is_hit(row, classes, inner, label, top_k);
        hits += hit, count++, by_class[label][0] += hit, by_class[label][1]++;
    }
    if (*VALUE(request, "per_class") == 't') {
        printf("\"per_class\":[");
        for (long c = 0; c < classes; c++)
            printf("%s%.9g", c ? "," : "", by_class[c][1] ? by_class[c][0] / by_class[c][1] : 0);
        printf("],");
    }
    free(by_class);
    return printf("\"accuracy\":\"%.9g\"", hits / count);
}

int main(void) {
    puts("{\"protocol\":1,\"name\":\"c-example\",\"methods\":[\"accuracy\"]}");
    char *request = NULL;
    size_t capacity = 0;
    while (fflush(stdout) == 0 && getline(&request, &capacity, stdin) > 0) {
        Tensor scores = read_tensor(VALUE(request, "scores"));
        Tensor labels = read_tensor(VALUE(request, "labels"));
        printf("{\"id\":%ld,", atol(VALUE(request, "id")));
        answer(request, scores, labels);
        puts("}");
        free(scores.data);
        free(labels.data);
    }
    free(request);
    return 0;
}
