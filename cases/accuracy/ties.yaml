# yaml-language-server: $schema=../schema.json
# Equal scores, where the dialects part: 1.0 favours the higher index, and master nobody.
format: 1
suite: accuracy
tags: [ties]
cases:
  - id: accuracy/ties/label-is-higher-index
    why: Two classes tie for first place, and the label is the later one.
    clauses: [ACC-TIES]
    scores: [[0.5, 0.5]]
    labels: [1]
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/label-is-lower-index
    why: Two classes tie for first place, and the label is the one that argmax picks.
    clauses: [ACC-TIES]
    scores: [[0.5, 0.5]]
    labels: [0]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/label-in-the-middle
    why: Of three tied classes the middle one is neither the first nor the last.
    clauses: [ACC-TIES]
    scores: [[1, 1, 1, 0]]
    labels: [1]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/later-of-two-apart
    why: The tied classes are not neighbours, and the label is not the last class.
    clauses: [ACC-TIES]
    scores: [[7, 1, 2, 7, 3]]
    labels: [3]
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/earlier-of-two-apart
    why: A tie with a distant later class is still lost.
    clauses: [ACC-TIES]
    scores: [[1, 7, 2, 3, 7]]
    labels: [1]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/below-the-label
    why: A tie between two losers does not touch a clear winner.
    clauses: [ACC-TIES]
    scores: [[1, 5, 1]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/ties/two-rivals-tied-above
    why: Two equal scores above the label take two places, not one.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: [[5, 5, 3, 1]]
    labels: [2]
    top_k: 2
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/tied-rivals-leave-room
    why: Two equal scores above the label take no more than two places.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: [[5, 5, 3, 1]]
    labels: [2]
    top_k: 3
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/ties/second-place-at-top-1
    why: Winning a tie for second place is no hit at top-1.
    clauses: [ACC-TIES]
    scores: [[9, 4, 4]]
    labels: [2]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/cut-off-higher-index
    why: Two classes tie for the last place inside top-2, and the label is the later.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: [[4, 9, 4, 1]]
    labels: [2]
    top_k: 2
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/cut-off-lower-index
    why: Two classes tie for the last place inside top-2, and the label is the earlier.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: [[4, 9, 4, 1]]
    labels: [0]
    top_k: 2
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/cut-off-winner-comes-last
    why: A late winner must evict the earlier of two tied classes from a running list.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: [[4, 4, 1, 9], [4, 4, 1, 9], [4, 4, 1, 9]]
    labels: [1, 1, 0]
    top_k: 2
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/wholly-inside-top-k
    why: A tie that fits inside top_k costs nothing, even in master.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: [[4, 4, 1], [4, 4, 1]]
    labels: [0, 1]
    top_k: 2
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/ties/wholly-outside-top-k
    why: A tie that starts past the cut-off gains nothing.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: [[9, 8, 4, 4], [9, 8, 4, 4]]
    labels: [2, 3]
    top_k: 2
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/straddling-the-cut-off
    why: Four tied classes share two places, which go to the last two and are not split.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: {shape: [4, 6], cycle: [4, 4, 9, 4, 4, 1]}
    labels: [1, 3, 3, 4]
    top_k: 3
    expect:
      caffe-1.0: {accuracy: 3/4}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/constant-row-last-class
    why: An untrained net scores all classes alike, and 1.0 then predicts the last.
    clauses: [ACC-TIES]
    scores: {shape: [3, 10], fill: 0.1}
    labels: [9, 9, 0]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/constant-row-zeros
    why: A row of zeros, as after a dead ReLU, is a tie and not a missing prediction.
    clauses: [ACC-TIES, ACC-ORDER]
    scores: {shape: [3, 4], fill: 0}
    labels: [3, 3, 1]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/constant-row-top-3
    why: In a constant row exactly the last top_k classes hit.
    clauses: [ACC-TIES, ACC-PER-CLASS]
    scores: {shape: [6, 6], fill: 1}
    labels: {shape: [6], ramp: [0, 1]}
    top_k: 3
    per_class: true
    expect:
      caffe-1.0: {accuracy: 3/6, per_class: [0, 0, 0, 1, 1, 1]}
      caffe-master: {accuracy: 0, per_class: [0, 0, 0, 0, 0, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/ties/constant-row-top-c
    why: When top_k is the class count, even master lets a constant row hit.
    clauses: [ACC-TIES, ACC-TOPK-RANGE]
    scores: {shape: [3, 3], fill: 2}
    labels: [0, 1, 2]
    top_k: 3
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/ties/constant-row-top-c-less-one
    why: In master a label is not its own rival, yet all the others are.
    clauses: [ACC-TIES]
    scores: {shape: [3, 4], fill: 2}
    labels: [0, 1, 2]
    top_k: 3
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/negative-scores
    why: Packing score and index into one key must keep the rule for negative scores.
    clauses: [ACC-TIES, ACC-ORDER]
    scores: [[-2, -2, -5], [-2, -2, -5], [-2, -2, -5]]
    labels: [1, 1, 0]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/large-scores
    why: Breaking ties by adding a little to each class does nothing to scores of 1e10.
    clauses: [ACC-TIES, ACC-ORDER]
    scores: [[1e10, 1e10], [1e10, 1e10], [1e10, 1e10]]
    labels: [1, 1, 0]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/negative-zero-later
    why: "-0 equals 0, so the later class wins although its bits order lower."
    clauses: [ACC-TIES, ACC-ORDER]
    scores: [[0.0, -0.0]]
    labels: [1]
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/negative-zero-earlier
    why: "0 does not beat -0, so it loses to the later class."
    clauses: [ACC-TIES, ACC-ORDER]
    scores: [[0.0, -0.0]]
    labels: [0]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/positive-zero-later
    why: In master -0 is a rival to 0, as any equal score is.
    clauses: [ACC-TIES, ACC-ORDER]
    scores: [[-0.0, 0.0]]
    labels: [1]
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/signed-zeros-at-cut-off
    why: Zeros of both signs tie in the top-k path too.
    clauses: [ACC-TIES, ACC-ORDER, ACC-TOPK]
    scores: [[0.0, 1, -0.0, -1], [0.0, 1, -0.0, -1], [0.0, 1, -0.0, -1]]
    labels: [2, 2, 0]
    top_k: 2
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/two-infinities
    why: Two infinities tie, although their difference is NaN.
    clauses: [ACC-TIES, ACC-ORDER]
    scores: [[inf, 1, inf], [inf, 1, inf], [inf, 1, inf]]
    labels: [2, 2, 0]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/all-negative-infinity
    why: A fully masked row is a tie, which the last class wins in 1.0.
    clauses: [ACC-TIES, ACC-ORDER]
    scores: {shape: [3, 3], fill: -inf}
    labels: [2, 2, 0]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/masked-classes-at-cut-off
    why: When top_k reaches into classes masked with -inf, those tie like any others.
    clauses: [ACC-TIES, ACC-ORDER, ACC-TOPK]
    scores: [[-inf, 3, -inf, -inf], [-inf, 3, -inf, -inf], [-inf, 3, -inf, -inf]]
    labels: [3, 3, 0]
    top_k: 2
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/per-pixel
    why: The path for images must settle ties as the path for rows does.
    clauses: [ACC-TIES, ACC-LAYOUT]
    scores: {shape: [1, 2, 2, 2], fill: 1}
    labels: [1, 1, 1, 0]
    expect:
      caffe-1.0: {accuracy: 3/4}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/per-pixel-top-2
    why: The path for images must settle a tie at the cut-off too.
    clauses: [ACC-TIES, ACC-LAYOUT, ACC-TOPK]
    scores: {shape: [2, 3, 1, 2], fill: 1}
    labels: [1, 1, 2, 0]
    top_k: 2
    expect:
      caffe-1.0: {accuracy: 3/4}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/class-axis-first
    why: The tie rule follows the class index when the classes run down axis 0.
    clauses: [ACC-TIES, ACC-AXIS]
    scores: {shape: [2, 3], fill: 1}
    labels: [1, 1, 0]
    axis: 0
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/long-constant-row
    why: Sorts that are stable only for short inputs reorder a row of 100 equal scores.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: {shape: [6, 100], fill: 1}
    labels: [99, 98, 97, 96, 95, 94]
    top_k: 5
    expect:
      caffe-1.0: {accuracy: 5/6}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/same-vector-lane
    why: Classes 3 and 67 tie, and share a lane at every vector width up to 64.
    clauses: [ACC-TIES]
    scores: {shape: [3, 80], fill: 0, set: {0 3: 1, 0 67: 1, 1 3: 1, 1 67: 1, 2 3: 1, 2 67: 1}}
    labels: [67, 67, 3]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/later-class-in-lower-lane
    why: Classes 7 and 64 tie, and reducing lanes by position would pick the wrong one.
    clauses: [ACC-TIES]
    scores: {shape: [3, 80], fill: 0, set: {0 7: 1, 0 64: 1, 1 7: 1, 1 64: 1, 2 7: 1, 2 64: 1}}
    labels: [64, 64, 7]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/body-against-tail
    why: A class in the vector body ties with the one left over for the scalar tail.
    clauses: [ACC-TIES]
    scores: {shape: [3, 33], fill: 0, set: {0 5: 1, 0 32: 1, 1 5: 1, 1 32: 1, 2 5: 1, 2 32: 1}}
    labels: [32, 32, 5]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/either-side-of-256
    why: Class 260 wins a tie with class 200, although it is class 4 in a byte.
    clauses: [ACC-TIES]
    scores:
      shape: [3, 300]
      fill: 0
      set: {0 200: 1, 0 260: 1, 1 200: 1, 1 260: 1, 2 200: 1, 2 260: 1}
    labels: [260, 260, 200]
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/pixels-that-fill-a-vector
    why: A path that ranks many pixels at once must keep the tie rule.
    clauses: [ACC-TIES, ACC-LAYOUT]
    scores: {shape: [1, 2, 8, 8], fill: 0.5}
    labels: {shape: [1, 8, 8], cycle: [1, 1, 1, 0]}
    expect:
      caffe-1.0: {accuracy: 3/4}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/constant-pixels-top-2
    why: At top-2 the last two classes of a constant pixel are hits, not the first two.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: {shape: [1, 3, 1, 3], fill: 0}
    labels: [2, 2, 0]
    top_k: 2
    expect:
      caffe-1.0: {accuracy: 2/3}
      caffe-master: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/ties/quantised-top-1
    why: Scores of four levels tie in most rows, as they do after quantising.
    clauses: [ACC-TIES, ACC-PER-CLASS]
    scores: {shape: [200, 6], integers: [0, 3], seed: 1}
    labels: {shape: [200], integers: [0, 5], seed: 2}
    per_class: true
    expect:
      caffe-1.0: {accuracy: 28/200, per_class: [1/25, 5/40, 3/38, 7/28, 4/34, 8/35]}
      caffe-master: {accuracy: 14/200, per_class: [1/25, 3/40, 3/38, 1/28, 2/34, 4/35]}
    recorded: [caffe-1.0]

  - id: accuracy/ties/quantised-top-5
    why: Coarse scores in long rows put a tie at the cut-off in most samples.
    clauses: [ACC-TIES, ACC-TOPK]
    scores: {shape: [300, 24], integers: [0, 5], seed: 3}
    labels: {shape: [300], integers: [0, 23], seed: 4}
    top_k: 5
    expect:
      caffe-1.0: {accuracy: 64/300}
      caffe-master: {accuracy: 41/300}
    recorded: [caffe-1.0]
