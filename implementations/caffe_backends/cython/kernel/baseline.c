/* The kernel for any processor: SSE2 on x86-64, NEON on Arm. */
#include <string.h>

#include "instruction_set.h"

#define VECTOR_BYTES 16
#include "tiles.h"

const InstructionSet BASELINE = {"baseline", score_positions, sum_words};
