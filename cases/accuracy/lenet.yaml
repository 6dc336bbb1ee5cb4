# yaml-language-server: $schema=../schema.json
# A real batch: the ip2 scores of a LeNet trained in Caffe 1.0, for test digits 700 to 799.
# The digits and their labels are from MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges.
format: 1
suite: accuracy
tags: [lenet]
cases:
  - id: accuracy/lenet/top-1
    why: One batch of 100 x 10, as the test net computes it.
    clauses: [ACC-RATIO, ACC-TOPK]
    scores: {file: lenet-scores.npy}
    labels: {file: lenet-labels.npy}
    expect: {accuracy: 94/100, hits: 94, count: 100}
    recorded: [caffe-1.0]

  - id: accuracy/lenet/top-2
    why: Most of the real mistakes have the true digit in second place.
    clauses: [ACC-TOPK]
    scores: {file: lenet-scores.npy}
    labels: {file: lenet-labels.npy}
    top_k: 2
    expect: {accuracy: 99/100}
    recorded: [caffe-1.0]

  - id: accuracy/lenet/per-class
    why: Real digits come in unequal numbers, so each has its own denominator.
    clauses: [ACC-PER-CLASS]
    scores: {file: lenet-scores.npy}
    labels: {file: lenet-labels.npy}
    per_class: true
    expect: {accuracy: 94/100, per_class: [9/10, 1, 1, 1, 16/18, 9/11, 1, 7/8, 1, 1]}
    recorded: [caffe-1.0]

  - id: accuracy/lenet/ignoring-a-digit
    why: Leaving out one real digit changes both counts.
    clauses: [ACC-IGNORE]
    scores: {file: lenet-scores.npy}
    labels: {file: lenet-labels.npy}
    ignore_label: 1
    expect: {accuracy: 79/85}
    recorded: [caffe-1.0]
