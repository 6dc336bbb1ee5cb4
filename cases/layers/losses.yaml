# The losses, and Accuracy as a layer of a net.
format: 1
suite: layers
cases:
  - id: layers/softmax-loss/plain
    why: The mean over three samples.
    clauses: [LAY-SOFTMAX-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 4 }
      input: "label" input_shape { dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: {shape: [3, 4], uniform: [-2, 2], seed: 1}
      label: [3, 0, 1]
    expect:
      blobs: {loss: 1.8992437}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/pixels
    why: Each pixel has a label, and the mean is over all of them.
    clauses: [LAY-SOFTMAX-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 2 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
      label: [[[[0, 2]]], [[[1, 2]]]]
    expect:
      blobs: {loss: 1.6557071}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/axis
    why: The class axis comes from `softmax_param`.
    clauses: [LAY-SOFTMAX-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              softmax_param { axis: 2 } }
    inputs:
      x: {shape: [2, 3, 3], uniform: [-2, 2], seed: 1}
      label: [[0, 2, 1], [1, 1, 0]]
    expect:
      blobs: {loss: 1.7097263}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/fractional-labels
    why: Labels are truncated, not rounded.
    clauses: [LAY-SOFTMAX-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      label: [1.9, 0.6]
    expect:
      blobs: {loss: 1.5460329}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/floor
    why: A hopeless sample costs -ln(FLT_MIN), about 87.3, and not 500.
    clauses: [LAY-SOFTMAX-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      input: "label" input_shape { dim: 1 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: [[0, 500]]
      label: [0]
    expect:
      blobs: {loss: 87.33655}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/loss-weight
    why: The top is not multiplied by `loss_weight`.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_weight: 0.3 }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      label: [2, 0]
    expect:
      blobs: {loss: 1.0955908}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/ignore-label
    why: Four of the six labels count, and VALID is the default.
    clauses: [LAY-SOFTMAX-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 255 } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
    expect:
      blobs: {loss: 1.015805}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/ignore-label-zero
    why: A stated `ignore_label` of 0 is not the same as none.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 2 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 0 } }
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
      label: [[[[0, 2]]], [[[1, 2]]]]
    expect:
      blobs: {loss: 1.5758234}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/all-ignored
    why: The divisor is at least 1, so the loss is 0 and not NaN.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: -1 } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      label: [-1, -1]
    expect:
      blobs: {loss: 0}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/full
    why: Ignored labels count in the divisor.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 255 normalization: FULL } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
    expect:
      blobs: {loss: 0.67720336}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/batch-size
    why: The divisor is the two samples.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 255 normalization: BATCH_SIZE } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
    expect:
      blobs: {loss: 2.03161}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/none
    why: The sum is not divided.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 255 normalization: NONE } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
    expect:
      blobs: {loss: 4.06322}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/normalize-false
    why: The older `normalize`, when false, means BATCH_SIZE and not NONE.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 255 normalize: false } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
    expect:
      blobs: {loss: 2.03161}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/normalization-wins
    why: With both fields, `normalize` is ignored.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 255 normalize: false normalization: VALID } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
    expect:
      blobs: {loss: 1.015805}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/batch-size-axis
    why: BATCH_SIZE counts every position before the class axis, six here.
    clauses: [LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      input: "label" input_shape { dim: 2 dim: 3 dim: 2 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss"
              softmax_param { axis: 2 } loss_param { normalization: BATCH_SIZE } }
    inputs:
      x: {shape: [2, 3, 2, 2], uniform: [-2, 2], seed: 1}
      label: {shape: [2, 3, 2], integers: [0, 1], seed: 2}
    expect:
      blobs: {loss: 1.80515}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/plain
    why: The sum is divided by the samples, not by the values.
    clauses: [LAY-SIGMOID-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "target" input_shape { dim: 2 dim: 3 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      target: [[1, 0, 1], [0, 0, 1]]
    expect:
      blobs: {loss: 1.743433}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/soft-targets
    why: Targets between 0 and 1 are used as they are.
    clauses: [LAY-SIGMOID-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      input: "target" input_shape { dim: 2 dim: 2 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              }
    inputs:
      x: {shape: [2, 2], uniform: [-2, 2], seed: 1}
      target: [[0.25, 0.9], [0.5, 0.1]]
    expect:
      blobs: {loss: 1.439236}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/large-scores
    why: A confident mistake costs its whole score.
    clauses: [LAY-SIGMOID-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 }
      input: "target" input_shape { dim: 1 dim: 4 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              }
    inputs:
      x: [[200, -300, 200, -300]]
      target: [[0, 1, 1, 0]]
    expect:
      blobs: {loss: 500}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/ignore-label
    why: Ignored targets leave the sum, and the default divisor stays the batch.
    clauses: [LAY-SIGMOID-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "target" input_shape { dim: 2 dim: 3 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              loss_param { ignore_label: -1 } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      target: [[1, -1, 0], [-1, 0, 1]]
    expect:
      blobs: {loss: 1.7409389}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/valid
    why: The divisor is the four targets that count.
    clauses: [LAY-SIGMOID-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "target" input_shape { dim: 2 dim: 3 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              loss_param { ignore_label: -1 normalization: VALID } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      target: [[1, -1, 0], [-1, 0, 1]]
    expect:
      blobs: {loss: 0.87046945}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/full
    why: The divisor is all six targets, the ignored ones too.
    clauses: [LAY-SIGMOID-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "target" input_shape { dim: 2 dim: 3 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              loss_param { ignore_label: -1 normalization: FULL } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      target: [[1, -1, 0], [-1, 0, 1]]
    expect:
      blobs: {loss: 0.58031297}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/none
    why: The four targets that count are summed, and no more.
    clauses: [LAY-SIGMOID-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "target" input_shape { dim: 2 dim: 3 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              loss_param { ignore_label: -1 normalization: NONE } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      target: [[1, -1, 0], [-1, 0, 1]]
    expect:
      blobs: {loss: 3.4818778}
    recorded: [caffe-1.0]

  - id: layers/sigmoid-loss/normalize-true
    why: The older `normalize`, when stated true, means VALID.
    clauses: [LAY-SIGMOID-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "target" input_shape { dim: 2 dim: 3 }
      layer { name: "loss" type: "SigmoidCrossEntropyLoss" bottom: "x" bottom: "target" top: "loss"
              loss_param { ignore_label: -1 normalize: true } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      target: [[1, -1, 0], [-1, 0, 1]]
    expect:
      blobs: {loss: 0.87046945}
    recorded: [caffe-1.0]

  - id: layers/euclidean-loss/plain
    why: The divisor is twice the three samples, whatever their size.
    clauses: [LAY-EUCLIDEAN-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 dim: 1 dim: 2 }
      input: "target" input_shape { dim: 3 dim: 2 dim: 1 dim: 2 }
      layer { name: "loss" type: "EuclideanLoss" bottom: "x" bottom: "target" top: "loss" }
    inputs:
      x: {shape: [3, 2, 1, 2], integers: [-9, 9], seed: 1}
      target: {shape: [3, 2, 1, 2], integers: [-9, 9], seed: 2}
    expect:
      blobs: {loss: 34.666668}
    recorded: [caffe-1.0]

  - id: layers/euclidean-loss/shapes-differ
    why: Values pair in storage order, and nothing is broadcast.
    clauses: [LAY-EUCLIDEAN-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 1 }
      input: "target" input_shape { dim: 3 }
      layer { name: "loss" type: "EuclideanLoss" bottom: "x" bottom: "target" top: "loss" }
    inputs:
      x: [[1], [2], [4]]
      target: [3, -1, 0]
    expect:
      blobs: {loss: 4.8333335}
    recorded: [caffe-1.0]

  - id: layers/euclidean-loss/ignores-loss-param
    why: Neither `ignore_label` nor `normalization` is read.
    clauses: [LAY-EUCLIDEAN-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      input: "target" input_shape { dim: 2 dim: 2 }
      layer { name: "loss" type: "EuclideanLoss" bottom: "x" bottom: "target" top: "loss"
              loss_param { ignore_label: 0 normalization: NONE } }
    inputs:
      x: [[1, 2], [4, -3]]
      target: [[0, 1], [0, 2]]
    expect:
      blobs: {loss: 10.75}
    recorded: [caffe-1.0]

  - id: layers/hinge-loss/l1
    why: Every class has a margin of its own against 0, not against the true class.
    clauses: [LAY-HINGE-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "loss" type: "HingeLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: [[0.5, -2, 0.25], [3, -0.5, 2]]
      label: [0, 2]
    expect:
      blobs: {loss: 3.125}
    recorded: [caffe-1.0]

  - id: layers/hinge-loss/l2
    why: Each margin is squared, and the sum is not halved.
    clauses: [LAY-HINGE-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "loss" type: "HingeLoss" bottom: "x" bottom: "label" top: "loss"
              hinge_loss_param { norm: L2 } }
    inputs:
      x: [[0.5, -2, 0.25], [3, -0.5, 2]]
      label: [0, 2]
    expect:
      blobs: {loss: 9.03125}
    recorded: [caffe-1.0]

  - id: layers/contrastive-loss/defaults
    why: One similar pair, one inside the margin of 1, and one beyond it.
    clauses: [LAY-CONTRASTIVE-LOSS]
    prototxt: |
      input: "a" input_shape { dim: 3 dim: 2 }
      input: "b" input_shape { dim: 3 dim: 2 }
      input: "similar" input_shape { dim: 3 }
      layer { name: "loss" type: "ContrastiveLoss" bottom: "a" bottom: "b" bottom: "similar"
              top: "loss" }
    inputs:
      a: [[1, 2], [0.3, 0], [3, 4]]
      b: [[0, 4], [0, 0.4], [0, 0]]
      similar: [1, 0, 0]
    expect:
      blobs: {loss: 0.875}
    recorded: [caffe-1.0]

  - id: layers/contrastive-loss/margin
    why: A wider margin reaches the third pair too.
    clauses: [LAY-CONTRASTIVE-LOSS]
    prototxt: |
      input: "a" input_shape { dim: 3 dim: 2 }
      input: "b" input_shape { dim: 3 dim: 2 }
      input: "similar" input_shape { dim: 3 }
      layer { name: "loss" type: "ContrastiveLoss" bottom: "a" bottom: "b" bottom: "similar"
              top: "loss"
              contrastive_loss_param { margin: 6 } }
    inputs:
      a: [[1, 2], [0.3, 0], [3, 4]]
      b: [[0, 4], [0, 0.4], [0, 0]]
      similar: [1, 0, 0]
    expect:
      blobs: {loss: 6.0416665}
    recorded: [caffe-1.0]

  - id: layers/contrastive-loss/legacy
    why: The legacy form takes the squared distance from the margin.
    clauses: [LAY-CONTRASTIVE-LOSS]
    prototxt: |
      input: "a" input_shape { dim: 3 dim: 2 }
      input: "b" input_shape { dim: 3 dim: 2 }
      input: "similar" input_shape { dim: 3 }
      layer { name: "loss" type: "ContrastiveLoss" bottom: "a" bottom: "b" bottom: "similar"
              top: "loss"
              contrastive_loss_param { margin: 2 legacy_version: true } }
    inputs:
      a: [[1, 2], [0.3, 0], [3, 4]]
      b: [[0, 4], [0, 0.4], [0, 0]]
      similar: [1, 0, 0]
    expect:
      blobs: {loss: 1.125}
    recorded: [caffe-1.0]

  - id: layers/contrastive-loss/labels
    why: Labels of -1 and 2 mean similar, and 0.5 does not.
    clauses: [LAY-CONTRASTIVE-LOSS]
    prototxt: |
      input: "a" input_shape { dim: 3 dim: 1 }
      input: "b" input_shape { dim: 3 dim: 1 }
      input: "similar" input_shape { dim: 3 }
      layer { name: "loss" type: "ContrastiveLoss" bottom: "a" bottom: "b" bottom: "similar"
              top: "loss" }
    inputs:
      a: [[1], [2], [0.25]]
      b: [[0], [0], [0]]
      similar: [-1, 2, 0.5]
    expect:
      blobs: {loss: 0.9270833}
    recorded: [caffe-1.0]

  - id: layers/multinomial-loss/plain
    why: The values are neither normalised nor put through a softmax.
    clauses: [LAY-MULTINOMIAL-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "loss" type: "MultinomialLogisticLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: [[0.1, 0.7, 0.4], [0.5, 0.25, 0.05]]
      label: [1, 2]
    expect:
      blobs: {loss: 1.6762036}
    recorded: [caffe-1.0]

  - id: layers/multinomial-loss/floor
    why: A probability of 0 costs -ln(1e-20), about 46.05.
    clauses: [LAY-MULTINOMIAL-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      input: "label" input_shape { dim: 1 }
      layer { name: "loss" type: "MultinomialLogisticLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: [[0, 1]]
      label: [0]
    expect:
      blobs: {loss: 46.0517}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/plain
    why: The label chooses a row of the matrix, and the scores go through a softmax.
    clauses: [LAY-INFOGAIN-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss" }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
      label: [2, 0]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [caffe-1.0, caffe-master]
    expect:
      blobs: {loss: 3.5858624}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/axis
    why: The class axis is the last, and each position has a label.
    clauses: [LAY-INFOGAIN-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 3 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss"
              infogain_loss_param { axis: 2 } }
    inputs:
      x: {shape: [2, 3, 3], uniform: [-2, 2], seed: 1}
      label: [[0, 2, 1], [1, 1, 0]]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [caffe-1.0, caffe-master]
    expect:
      blobs: {loss: 3.6402586}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/ignore-label
    why: Four of the six labels count.
    clauses: [LAY-INFOGAIN-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss"
              loss_param { ignore_label: 255 } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [caffe-1.0, caffe-master]
    expect:
      blobs: {loss: 3.9989986}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/full
    why: The divisor is all six labels, the ignored ones too.
    clauses: [LAY-INFOGAIN-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss"
              loss_param { ignore_label: 255 normalization: FULL } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [caffe-1.0, caffe-master]
    expect:
      blobs: {loss: 2.6659992}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/batch-size
    why: The divisor is the two samples, not their pixels.
    clauses: [LAY-INFOGAIN-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss"
              loss_param { ignore_label: 255 normalization: BATCH_SIZE } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [caffe-1.0, caffe-master]
    expect:
      blobs: {loss: 7.9979973}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/none
    why: The four labels that count are summed, and no more.
    clauses: [LAY-INFOGAIN-LOSS, LAY-LOSS-DIVISOR]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 3 }
      input: "label" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss"
              loss_param { ignore_label: 255 normalization: NONE } }
    inputs:
      x: {shape: [2, 3, 1, 3], uniform: [-2, 2], seed: 1}
      label: [[[[0, 255, 1]]], [[[255, 2, 2]]]]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [caffe-1.0, caffe-master]
    expect:
      blobs: {loss: 15.995995}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/floor
    why: A hopeless class costs -ln(1e-20) times its gain.
    clauses: [LAY-INFOGAIN-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 }
      input: "label" input_shape { dim: 1 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss" }
    inputs:
      x: [[0, 500, 500]]
      label: [0]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [caffe-1.0, caffe-master]
    expect:
      blobs: {loss: 46.398273}
    recorded: [caffe-1.0]

  - id: layers/infogain-loss/probabilities
    why: The SSD fork takes the bottom as probabilities.
    clauses: [LAY-INFOGAIN-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      input: "gains" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "loss" type: "InfogainLoss" bottom: "x" bottom: "label" bottom: "gains"
              top: "loss" }
    inputs:
      x: [[0.1, 0.7, 0.2], [0.5, 0.25, 0.25]]
      label: [2, 0]
      gains: [[[[1, 0.5, 0], [0.25, 2, 0], [0, 3, 1]]]]
    dialects: [ssd]
    expect:
      blobs:
        loss: 2.032879

  - id: layers/accuracy/top-1
    why: Two of four samples are hits, with a figure for each class.
    clauses: [LAY-ACCURACY]
    prototxt: |
      input: "x" input_shape { dim: 4 dim: 3 }
      input: "label" input_shape { dim: 4 }
      layer { name: "accuracy" type: "Accuracy" bottom: "x" bottom: "label" top: "accuracy"
              top: "per_class" }
    inputs:
      x: [[1, 3, 2], [9, 5, 7], [4, 6, 8], [2, 1, 0]]
      label: [1, 2, 2, 1]
    expect:
      blobs: {accuracy: 0.5, per_class: [0, 0.5, 0.5]}
    recorded: [caffe-1.0]

  - id: layers/accuracy/top-k-and-ignore-label
    why: Two of the three samples that count are in the best two.
    clauses: [LAY-ACCURACY]
    prototxt: |
      input: "x" input_shape { dim: 4 dim: 3 }
      input: "label" input_shape { dim: 4 }
      layer { name: "accuracy" type: "Accuracy" bottom: "x" bottom: "label" top: "accuracy"
              accuracy_param { top_k: 2 ignore_label: 9 } }
    inputs:
      x: [[1, 3, 2], [9, 5, 7], [4, 6, 8], [2, 1, 0]]
      label: [1, 2, 0, 9]
    expect:
      blobs: {accuracy: 0.6666667}
    recorded: [caffe-1.0]

  - id: layers/accuracy/axis
    why: The classes are the last axis.
    clauses: [LAY-ACCURACY]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 3 }
      input: "label" input_shape { dim: 1 dim: 4 }
      layer { name: "accuracy" type: "Accuracy" bottom: "x" bottom: "label" top: "accuracy"
              accuracy_param { axis: -1 } }
    inputs:
      x: [[[1, 3, 2], [9, 5, 7], [4, 6, 8], [2, 1, 0]]]
      label: [[1, 0, 2, 1]]
    expect:
      blobs: {accuracy: 0.75}
    recorded: [caffe-1.0]

  - id: layers/accuracy/ties-after-relu
    why: ReLU makes negative scores tie, and the dialects break ties differently.
    clauses: [LAY-ACCURACY]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      input: "label" input_shape { dim: 2 }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "scores" }
      layer { name: "accuracy" type: "Accuracy" bottom: "scores" bottom: "label" top: "accuracy" }
    inputs:
      x: [[-1, -2], [1, 2]]
      label: [1, 1]
    expect:
      caffe-1.0:
        blobs:
          accuracy: 1
      caffe-master:
        blobs:
          accuracy: 0.5
    recorded: [caffe-1.0]

  - id: layers/hinge-loss/ignores-loss-param
    why: HingeLoss has no `ignore_label`, though the file may state one.
    clauses: [LAY-HINGE-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layer { name: "loss" type: "HingeLoss" bottom: "x" bottom: "label" top: "loss"
              loss_param { ignore_label: 0 } }
    inputs:
      x: [[0.5, -2, 0.25], [3, -0.5, 2]]
      label: [0, 2]
    expect:
      blobs: {loss: 3.125}
    recorded: [caffe-1.0]

  - id: layers/softmax-loss/many-classes
    why: A thousand classes, with labels that a byte cannot hold.
    clauses: [LAY-SOFTMAX-LOSS]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 1000 }
      input: "label" input_shape { dim: 3 }
      layer { name: "loss" type: "SoftmaxWithLoss" bottom: "x" bottom: "label" top: "loss" }
    inputs:
      x: {shape: [3, 1000], uniform: [-8, 8], seed: 1}
      label: [999, 256, 0]
    expect:
      blobs: {loss: 13.818095}
    recorded: [caffe-1.0]
