# yaml-language-server: $schema=../schema.json
# Infinities and NaN, as a diverged or masked net gives them.
format: 1
suite: accuracy
tags: [non-finite]
cases:
  - id: accuracy/non-finite/infinity-wins
    why: An infinite true score is a hit, not a fault to refuse or to zero.
    clauses: [ACC-ORDER]
    scores: [[1, inf, 2]]
    labels: [1]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/infinite-rival
    why: An infinite score elsewhere is a rival and not skipped.
    clauses: [ACC-ORDER]
    scores: [[inf, 5, 2]]
    labels: [1]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/infinity-beats-largest
    why: Replacing infinity with the largest finite float would make this a tie.
    clauses: [ACC-ORDER]
    scores: [[inf, 3.4028235e38]]
    labels: [0]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/negative-infinity-loses
    why: A true score of -inf is last, and its sample still counts.
    clauses: [ACC-ORDER, ACC-RATIO]
    scores: [[-inf, -5, -7], [1, 2, 3]]
    labels: [0, 2]
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/negative-infinity-in-top-c
    why: A score of -inf is still among the top C, though it may look struck out.
    clauses: [ACC-ORDER, ACC-TOPK]
    scores: [[-inf, 2, 1]]
    labels: [0]
    top_k: 3
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/both-infinities
    why: A row that holds both infinities sums to NaN, yet ranks like any other.
    clauses: [ACC-ORDER, ACC-TOPK]
    scores: [[inf, -inf, 0, -1], [inf, -inf, 0, -1], [inf, -inf, 0, -1]]
    labels: [2, 0, 1]
    top_k: 2
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/all-nan-last-class
    why: A diverged net predicts the last class in 1.0, and every class in master.
    clauses: [ACC-NAN]
    scores: [[nan, nan, nan]]
    labels: [2]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/all-nan-first-class
    why: argmax picks class 0 from a row of NaN, and 1.0 does not.
    clauses: [ACC-NAN]
    scores: [[nan, nan, nan]]
    labels: [0]
    expect:
      caffe-1.0: {accuracy: 0}
      caffe-master: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/all-nan-top-2
    why: In 1.0 the last top_k classes of a NaN row hit.
    clauses: [ACC-NAN, ACC-PER-CLASS]
    scores: {shape: [4, 4], fill: nan}
    labels: {shape: [4], ramp: [0, 1]}
    top_k: 2
    per_class: true
    expect:
      caffe-1.0: {accuracy: 2/4, per_class: [0, 0, 1, 1]}
      caffe-master: {accuracy: 1, per_class: [1, 1, 1, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/all-nan-top-0
    why: Master credits a NaN true score even when top_k is 0.
    clauses: [ACC-NAN, ACC-TOPK]
    scores: [[nan, nan]]
    labels: [1]
    top_k: 0
    expect:
      caffe-1.0: {accuracy: 0}
      caffe-master: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/nan-row-among-others
    why: A row of NaN stays in the denominator and does not spread to its neighbours.
    clauses: [ACC-NAN, ACC-RATIO]
    scores: [[2, 1], [nan, nan], [2, 1], [1, 2]]
    labels: [0, 0, 1, 1]
    expect:
      caffe-1.0: {accuracy: 2/4}
      caffe-master: {accuracy: 3/4}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/nan-pixel
    why: One pixel of NaN in an image is judged alone.
    clauses: [ACC-NAN, ACC-LAYOUT]
    scores: {shape: [1, 2, 1, 3], values: [2, nan, 1, 1, nan, 2]}
    labels: [0, 0, 0]
    expect:
      caffe-1.0: {accuracy: 1/3}
      caffe-master: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/nan-in-ignored-sample
    why: NaN in an ignored sample must not leak in through a multiplied mask.
    clauses: [ACC-NAN, ACC-IGNORE]
    scores: [[nan, 1], [1, 2], [2, 1]]
    labels: [-1, 1, 1]
    ignore_label: -1
    expect: {accuracy: 1/2}
    recorded: [caffe-1.0]

  - id: accuracy/non-finite/true-score-is-nan
    why: In master nothing compares as at least NaN, so the sample is a hit.
    clauses: [ACC-NAN]
    scores: [[3, nan, 5]]
    labels: [1]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}

  - id: accuracy/non-finite/true-score-nan-beside-infinity
    why: Reading NaN as infinity would give it a rival, and master gives it none.
    clauses: [ACC-NAN]
    scores: [[inf, nan, inf]]
    labels: [1]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}

  - id: accuracy/non-finite/nan-before-the-winner
    why: In master a NaN is no rival, though argmax and a maximum seeded from class 0 keep it.
    clauses: [ACC-NAN]
    scores: [[nan, 5, 3]]
    labels: [1]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}

  - id: accuracy/non-finite/nan-after-the-winner
    why: Counting the scores that are not below the true one would count this NaN.
    clauses: [ACC-NAN]
    scores: [[5, 3, nan]]
    labels: [0]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}

  - id: accuracy/non-finite/nan-does-not-rescue
    why: A NaN elsewhere does not hide a real rival that comes after it.
    clauses: [ACC-NAN]
    scores: [[3, nan, 5]]
    labels: [0]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 0}

  - id: accuracy/non-finite/nan-is-not-zero
    why: Replacing NaN with 0 would let it beat a negative true score.
    clauses: [ACC-NAN]
    scores: [[-1, nan, -2]]
    labels: [0]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}

  - id: accuracy/non-finite/nan-takes-no-place
    why: Sorting puts NaN first, where it would use up a place of the top two.
    clauses: [ACC-NAN, ACC-TOPK]
    scores: [[nan, 9, 5, nan, 1]]
    labels: [2]
    top_k: 2
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}

  - id: accuracy/non-finite/nan-is-not-negative-infinity
    why: Replacing NaN with -inf would tie it with this true score.
    clauses: [ACC-NAN]
    scores: [[-inf, nan]]
    labels: [0]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}

  - id: accuracy/non-finite/nan-in-a-long-row
    why: Vector comparisons come in forms that treat NaN differently from the scalar one.
    clauses: [ACC-NAN]
    scores: {shape: [2, 40], fill: 0, set: {0 3: nan, 0 20: 1, 1 9: nan, 1 20: 1}}
    labels: [20, 9]
    expect:
      caffe-1.0: {unspecified: NaN among numbers leaves the sort with no order}
      caffe-master: {accuracy: 1}
