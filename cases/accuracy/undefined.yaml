# yaml-language-server: $schema=../schema.json
# Inputs on which Caffe has no defined answer. They are run and shown, and never scored.
format: 1
suite: accuracy
tags: [undefined]
cases:
  - id: accuracy/undefined/empty-batch
    why: A batch of no samples, as the end of a data set can leave.
    clauses: [ACC-UNDEFINED]
    scores: {shape: [0, 3], values: []}
    labels: []
    expect: {unspecified: Caffe divides by the number of labels}

  - id: accuracy/undefined/label-equals-class-count
    why: Labels that start at 1 put the last class one past the end.
    clauses: [ACC-UNDEFINED]
    scores: [[1, 2], [2, 1], [1, 2]]
    labels: [2, 1, 1]
    expect: {unspecified: a release build does not check the range of a label}

  - id: accuracy/undefined/negative-label
    why: A label of -1 with no ignore_label indexes from the end in NumPy.
    clauses: [ACC-UNDEFINED]
    scores: [[2, 1], [1, 2]]
    labels: [0, -1]
    expect: {unspecified: a release build does not check the range of a label}

  - id: accuracy/undefined/void-label-not-ignored
    why: A mask with 255 in it, when ignore_label was set only on the loss.
    clauses: [ACC-UNDEFINED]
    scores: {shape: [1, 2, 1, 2], fill: 1}
    labels: [1, 255]
    expect: {unspecified: a release build does not check the range of a label}

  - id: accuracy/undefined/another-label-is-ignored
    why: Ignoring 255 says nothing about a label of -1.
    clauses: [ACC-UNDEFINED, ACC-IGNORE]
    scores: [[2, 1], [1, 2]]
    labels: [0, -1]
    ignore_label: 255
    expect: {unspecified: a release build does not check the range of a label}

  - id: accuracy/undefined/nan-label
    why: NaN has no integer to truncate to.
    clauses: [ACC-UNDEFINED, ACC-LABEL]
    scores: [[1, 2]]
    labels: [nan]
    expect: {unspecified: C++ leaves the conversion undefined}
