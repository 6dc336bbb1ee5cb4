# yaml-language-server: $schema=../schema.json
# Values that a comparison, a starting value or a narrower type gets wrong.
format: 1
suite: accuracy
tags: [scores]
cases:
  - id: accuracy/scores/all-negative
    why: A running maximum that starts at 0 or at the smallest positive float never moves.
    clauses: [ACC-ORDER]
    scores: [[-0.3, -0.1, -0.2]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/below-minus-one
    why: A running maximum that starts at -1 suits only probabilities.
    clauses: [ACC-ORDER]
    scores: [[-30, -10, -20]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/hugely-negative
    why: A running maximum that starts at -1e9 or -1e30 is above all of these.
    clauses: [ACC-ORDER]
    scores: [[-3e38, -1e38, -2e38]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/lowest-finite-wins
    why: The lowest finite float wins here, and so cannot serve as a starting value.
    clauses: [ACC-ORDER]
    scores: [[-inf, -3.4028235e38, -inf]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/negative-top-k
    why: A list of the best that starts out as zeros admits no negative score.
    clauses: [ACC-ORDER, ACC-TOPK]
    scores: [[-5, -2, -3, -4], [-5, -2, -3, -4], [-5, -2, -3, -4]]
    labels: [2, 1, 0]
    top_k: 2
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/scores/sign-not-magnitude
    why: The largest score wins, not the one furthest from zero.
    clauses: [ACC-ORDER]
    scores: [[-9, 1, 0.5]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/negative-bit-order
    why: Negative floats order backwards when their bits are compared as integers.
    clauses: [ACC-ORDER]
    scores: [[-1.5, -2.5], [-2.5, -1.5]]
    labels: [0, 1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/zero-wins
    why: A score of exactly 0 is a value, and here the best one.
    clauses: [ACC-ORDER]
    scores: [[-1, 0, -2]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/negative-sum
    why: Dividing a row by its sum reverses the order when the sum is negative.
    clauses: [ACC-ORDER]
    scores: [[2, 1, -7]]
    labels: [0]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/above-one
    why: Scores are not clipped to the range of a probability.
    clauses: [ACC-ORDER]
    scores: [[1.5, 7, 3]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/fractions-only
    why: Scores that differ only after the point must not be cast to integers.
    clauses: [ACC-ORDER]
    scores: [[5.25, 5.75, 5.5]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/neighbouring-floats
    why: Scores one float32 step apart do not tie under any margin or narrower type.
    clauses: [ACC-ORDER, ACC-TIES]
    scores: [[1, 1.0000001, 1], [1.0000001, 1, 1], [1, 1, 1.0000001]]
    labels: [1, 0, 2]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/one-step-behind
    why: A later class that trails by one float32 step has lost, not tied.
    clauses: [ACC-ORDER, ACC-TIES]
    scores: [[1.0000001, 1]]
    labels: [1]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/scores/one-step-at-cut-off
    why: The top-k path must also tell neighbouring floats apart.
    clauses: [ACC-ORDER, ACC-TOPK]
    scores: [[0.5, 0.50000006, 9, 0.5]]
    labels: [1]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/one-step-per-pixel
    why: The path for images must also keep every bit of a score.
    clauses: [ACC-ORDER, ACC-LAYOUT]
    scores: {shape: [1, 3, 1, 2], values: [1, 2, 1.0000001, 2.0000002, 1, 2]}
    labels: [1, 1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/beyond-half-range
    why: Scores above 65,504 all become infinite in half precision.
    clauses: [ACC-ORDER]
    scores: [[70000, 90000, 80000]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/tiny
    why: Scores near 1e-30 vanish in half precision, under rounding, and beside an epsilon.
    clauses: [ACC-ORDER]
    scores: [[1e-30, 3e-30, 2e-30]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/subnormal
    why: Subnormal scores tie if the processor is set to flush them to zero.
    clauses: [ACC-ORDER]
    scores: [[0, 3e-45, 1e-45]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/exponential-overflows
    why: Taking a softmax or sigmoid first turns these distinct scores into equal ones.
    clauses: [ACC-ORDER]
    scores: [[800, 1000, 900]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/softmax-underflows
    why: After even a stable softmax, all the losers are 0 and second place is lost.
    clauses: [ACC-ORDER, ACC-TOPK]
    scores: [[0, -900, -1000, -2000]]
    labels: [1]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/difference-is-absorbed
    why: Subtracting the largest score first makes the two small ones equal.
    clauses: [ACC-ORDER, ACC-TOPK]
    scores: [[1e20, 2, 1]]
    labels: [1]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/scores/extremes
    why: The gap between the extreme finite floats overflows, and their order must not.
    clauses: [ACC-ORDER]
    scores: [[-3.4028235e38, 3.4028235e38, 3.4028233e38]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]
