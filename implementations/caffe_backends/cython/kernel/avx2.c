/* The same kernel with 256-bit vectors. Nothing here runs until the processor has been asked. */
#include <string.h>

#include "instruction_set.h"

#ifdef __x86_64__

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define VECTOR_BYTES 32
#include "tiles.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const InstructionSet AVX2 = {"avx2", score_positions, sum_words};

#endif
