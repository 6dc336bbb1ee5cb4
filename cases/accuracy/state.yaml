# yaml-language-server: $schema=../schema.json
# Nothing carries over, from one sample or one call to the next.
# A backend meets these in order, so some cases differ from the one before in a single setting.
format: 1
suite: accuracy
tags: [state]
cases:
  - id: accuracy/state/best-is-reset
    why: A maximum kept from the first sample would beat every score of the second.
    clauses: [ACC-TOPK]
    scores: [[9, 1, 2], [1, 3, 2], [0.1, 0.2, 0.3]]
    labels: [0, 1, 2]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/state/prediction-is-reset
    why: An index kept from the first sample survives when class 0 wins the second.
    clauses: [ACC-TOPK]
    scores: [[1, 2, 3], [3, 2, 1]]
    labels: [2, 0]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/state/rivals-are-reset
    why: Rivals counted for a miss must not be held against the next sample.
    clauses: [ACC-TOPK]
    scores: [[3, 2, 1], [3, 2, 1], [3, 2, 1]]
    labels: [2, 1, 0]
    top_k: 2
    expect: {accuracy: 2/3}
    recorded: [caffe-1.0]

  - id: accuracy/state/hit-is-reset
    why: A hit must not stay set for the misses that follow it.
    clauses: [ACC-TOPK]
    scores: [[3, 2, 1], [3, 2, 1], [3, 2, 1]]
    labels: [0, 2, 2]
    top_k: 2
    expect: {accuracy: 1/3}
    recorded: [caffe-1.0]

  - id: accuracy/state/best-is-reset-per-pixel
    why: A maximum reset for each image, and not each pixel, hides the dimmer pixels.
    clauses: [ACC-TOPK, ACC-LAYOUT]
    scores: {shape: [1, 2, 1, 3], values: [9, 1, 0.2, 8, 2, 0.1]}
    labels: [0, 1, 0]
    expect: {accuracy: 1}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-1-every-setting
    why: This call sets everything, for the calls after it to forget.
    clauses: [ACC-RATIO, ACC-PER-CLASS]
    scores: [[3, 2, 1], [1, 3, 2], [2, 1, 3]]
    labels: [2, 0, 1]
    top_k: 2
    axis: 0
    ignore_label: 1
    per_class: true
    expect: {accuracy: 1, per_class: [1, 0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-2-no-setting
    why: The same arrays with no setting, so settings that stay in force show.
    clauses: [ACC-RATIO]
    scores: [[3, 2, 1], [1, 3, 2], [2, 1, 3]]
    labels: [2, 0, 1]
    expect: {accuracy: 0}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-3-ignoring
    why: The same scores with new labels, so an answer cached by scores shows.
    clauses: [ACC-RATIO, ACC-IGNORE]
    scores: [[3, 2, 1], [1, 3, 2], [2, 1, 3]]
    labels: [0, 1, 1]
    ignore_label: 0
    per_class: true
    expect: {accuracy: 1/2, per_class: [0, 1/2, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-4-not-ignoring
    why: The same arrays without ignore_label, which must not stay in force.
    clauses: [ACC-RATIO, ACC-IGNORE]
    scores: [[3, 2, 1], [1, 3, 2], [2, 1, 3]]
    labels: [0, 1, 1]
    per_class: true
    expect: {accuracy: 2/3, per_class: [1, 1/2, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-5-new-scores
    why: The same shapes and labels with new scores, so totals that are never cleared show.
    clauses: [ACC-RATIO, ACC-PER-CLASS]
    scores: [[1, 2, 3], [1, 3, 2], [1, 3, 2]]
    labels: [0, 1, 1]
    per_class: true
    expect: {accuracy: 2/3, per_class: [0, 1, 0]}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-6-class-now-empty
    why: A class that scored in the last call has no sample now, and must go back to 0.
    clauses: [ACC-RATIO, ACC-PER-CLASS]
    scores: [[3, 2, 1], [1, 3, 2], [2, 1, 3]]
    labels: [0, 0, 2]
    per_class: true
    expect: {accuracy: 2/3, per_class: [1/2, 0, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-7-fewer-classes
    why: A buffer that only grows would leave the second top too long.
    clauses: [ACC-RATIO, ACC-PER-CLASS]
    scores: [[2, 1], [2, 1], [1, 2]]
    labels: [0, 1, 1]
    per_class: true
    expect: {accuracy: 2/3, per_class: [1, 1/2]}
    recorded: [caffe-1.0]

  - id: accuracy/state/call-8-same-count-new-shape
    why: Six scores again, in another shape, so sizes cached by count show.
    clauses: [ACC-RATIO, ACC-AXIS]
    scores: [[2, 1, 3], [1, 3, 2]]
    labels: [2, 0]
    per_class: true
    expect: {accuracy: 1/2, per_class: [0, 0, 1]}
    recorded: [caffe-1.0]
