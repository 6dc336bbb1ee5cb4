# yaml-language-server: $schema=../schema.json
# Loss layers and Accuracy.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [losses]
cases:
  - id: nets/losses/softmax
    why: A loss on an image is still a scalar.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 1 dim: 4 dim: 5 } } }
      layer { name: "softmaxwithloss" type: "SoftmaxWithLoss" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4, 5], b: [2, 1, 4, 5]}]
        - [softmaxwithloss, SoftmaxWithLoss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/softmax-axis
    why: The class axis of SoftmaxWithLoss comes from softmax_param.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 dim: 4 } shape { dim: 2 dim: 3 } } }
      layer { name: "softmaxwithloss" type: "SoftmaxWithLoss" bottom: "a" bottom: "b" top: "y"
              softmax_param { axis: 2 } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4], b: [2, 3]}]
        - [softmaxwithloss, SoftmaxWithLoss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/softmax-label-count
    why: SoftmaxWithLoss refuses one-hot labels.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 } } }
      layer { name: "softmaxwithloss" type: "SoftmaxWithLoss" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: it needs 2 labels and has 6}
    recorded: [caffe-1.0]

  - id: nets/losses/softmax-labels-in-a-row
    why: A loss, unlike Accuracy, needs its labels to share axis 0.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 1 dim: 2 } } }
      layer { name: "softmaxwithloss" type: "SoftmaxWithLoss" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ on axis 0}
    recorded: [caffe-1.0]

  - id: nets/losses/softmax-two-tops
    why: The second top of SoftmaxWithLoss leaves it a loss weight short.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 } } }
      layer { name: "softmaxwithloss" type: "SoftmaxWithLoss" bottom: "a" bottom: "b" top: "loss"
              top: "prob" }
    expect: {rejected: one loss weight for two tops}
    recorded: [caffe-1.0]

  - id: nets/losses/softmax-two-weights
    why: Two loss weights are then too many for the Softmax inside.
    clauses: [NET-LOSS, NET-LOSS-WEIGHT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 } } }
      layer { name: "softmaxwithloss" type: "SoftmaxWithLoss" bottom: "a" bottom: "b" top: "loss"
              top: "prob" loss_weight: 1 loss_weight: 0 }
    expect: {rejected: the inner Softmax gets two loss weights for one top}
    recorded: [caffe-1.0]

  - id: nets/losses/euclidean
    why: EuclideanLoss compares counts, and not shapes.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 6 } shape { dim: 2 dim: 3 dim: 2 } } }
      layer { name: "euclideanloss" type: "EuclideanLoss" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 6], b: [2, 3, 2]}]
        - [euclideanloss, EuclideanLoss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/euclidean-other-count
    why: EuclideanLoss does not broadcast a target.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 6 } shape { dim: 2 } } }
      layer { name: "euclideanloss" type: "EuclideanLoss" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the samples differ in size}
    recorded: [caffe-1.0]

  - id: nets/losses/sigmoid-cross-entropy
    why: SigmoidCrossEntropyLoss takes a target for every score.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 6 } shape { dim: 2 dim: 6 dim: 1 dim: 1 } } }
      layer { name: "sigmoidcrossentropyloss" type: "SigmoidCrossEntropyLoss" bottom: "a"
              bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 6], b: [2, 6, 1, 1]}]
        - [sigmoidcrossentropyloss, SigmoidCrossEntropyLoss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/sigmoid-cross-entropy-labels
    why: SigmoidCrossEntropyLoss does not take class indices.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 6 } shape { dim: 2 } } }
      layer { name: "sigmoidcrossentropyloss" type: "SigmoidCrossEntropyLoss" bottom: "a"
              bottom: "b" top: "y" }
    expect: {rejected: the counts differ}
    recorded: [caffe-1.0]

  - id: nets/losses/hinge
    why: HingeLoss does not check its label count.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 6 } shape { dim: 2 dim: 4 } } }
      layer { name: "hingeloss" type: "HingeLoss" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 6], b: [2, 4]}]
        - [hingeloss, HingeLoss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/hinge-other-batch
    why: HingeLoss does check axis 0.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 6 } shape { dim: 3 } } }
      layer { name: "hingeloss" type: "HingeLoss" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ on axis 0}
    recorded: [caffe-1.0]

  - id: nets/losses/hinge-five-axes
    why: HingeLoss loads on five axes, and only its forward pass would abort.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: [2, 3, 1, 1, 1] } shape { dim: 2 } } }
      layer { name: "loss" type: "HingeLoss" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 1, 1, 1], b: [2]}]
        - [loss, HingeLoss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/multinomial
    why: MultinomialLogisticLoss takes one label for each item.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 6 } shape { dim: 2 } } }
      layer { name: "multinomiallogisticloss" type: "MultinomialLogisticLoss" bottom: "a"
              bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 6], b: [2]}]
        - [multinomiallogisticloss, MultinomialLogisticLoss, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/multinomial-per-pixel
    why: MultinomialLogisticLoss cannot score an image.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 1 dim: 4 dim: 5 } } }
      layer { name: "multinomiallogisticloss" type: "MultinomialLogisticLoss" bottom: "a"
              bottom: "b" top: "y" }
    expect: {rejected: there is more than one label for each item}
    recorded: [caffe-1.0]

  - id: nets/losses/contrastive
    why: ContrastiveLoss takes two batches and a flag for each pair.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c"
              input_param { shape { dim: 4 dim: 3 } shape { dim: 4 dim: 3 } shape { dim: 4 } } }
      layer { name: "contrastiveloss" type: "ContrastiveLoss" bottom: "a" bottom: "b" bottom: "c"
              top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [4, 3], b: [4, 3], c: [4]}]
        - [contrastiveloss, ContrastiveLoss, [a, b, c], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/contrastive-other-width
    why: The two embeddings must be as wide as each other.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c"
              input_param { shape { dim: 4 dim: 3 } shape { dim: 4 dim: 2 } shape { dim: 4 } } }
      layer { name: "contrastiveloss" type: "ContrastiveLoss" bottom: "a" bottom: "b" bottom: "c"
              top: "y" }
    expect: {rejected: the bottoms differ on axis 1}
    recorded: [caffe-1.0]

  - id: nets/losses/contrastive-images
    why: ContrastiveLoss cannot compare feature maps.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c" input_param {
                shape { dim: 4 dim: 3 dim: 2 dim: 2 } shape { dim: 4 dim: 3 dim: 2 dim: 2 }
                shape { dim: 4 } } }
      layer { name: "contrastiveloss" type: "ContrastiveLoss" bottom: "a" bottom: "b" bottom: "c"
              top: "y" }
    expect: {rejected: the height and width must be 1}
    recorded: [caffe-1.0]

  - id: nets/losses/infogain
    why: InfogainLoss takes its matrix as a third bottom.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c" input_param {
                shape { dim: 2 dim: 3 } shape { dim: 2 } shape { dim: 1 dim: 1 dim: 3 dim: 3 } } }
      layer { name: "infogainloss" type: "InfogainLoss" bottom: "a" bottom: "b" bottom: "c"
              top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3], b: [2], c: [1, 1, 3, 3]}]
        - [infogainloss, InfogainLoss, [a, b, c], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/infogain-plain-matrix
    why: Only the older InfogainLoss of ssd insists on a matrix of four axes.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 } shape { dim: 3 dim: 3 } } }
      layer { name: "infogainloss" type: "InfogainLoss" bottom: "a" bottom: "b" bottom: "c"
              top: "y" }
    expect:
      caffe-1.0:
        layers:
          - [in, Input, [], {a: [2, 3], b: [2], c: [3, 3]}]
          - [infogainloss, InfogainLoss, [a, b, c], {y: []}]
      caffe-master:
        layers:
          - [in, Input, [], {a: [2, 3], b: [2], c: [3, 3]}]
          - [infogainloss, InfogainLoss, [a, b, c], {y: []}]
      ssd: {rejected: the matrix must be 1 x 1 x C x C}
    recorded: [caffe-1.0]

  - id: nets/losses/infogain-per-pixel
    why: The older InfogainLoss of ssd cannot score an image.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 1 dim: 4 dim: 5 }
                shape { dim: 1 dim: 1 dim: 3 dim: 3 } } }
      layer { name: "infogainloss" type: "InfogainLoss" bottom: "a" bottom: "b" bottom: "c"
              top: "y" }
    expect:
      caffe-1.0:
        layers:
          - [in, Input, [], {a: [2, 3, 4, 5], b: [2, 1, 4, 5], c: [1, 1, 3, 3]}]
          - [infogainloss, InfogainLoss, [a, b, c], {y: []}]
      caffe-master:
        layers:
          - [in, Input, [], {a: [2, 3, 4, 5], b: [2, 1, 4, 5], c: [1, 1, 3, 3]}]
          - [infogainloss, InfogainLoss, [a, b, c], {y: []}]
      ssd: {rejected: there is more than one label for each item}
    recorded: [caffe-1.0]

  - id: nets/losses/infogain-label-count
    why: InfogainLoss needs one label for each sample.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c" input_param {
                shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 }
                shape { dim: 1 dim: 1 dim: 3 dim: 3 } } }
      layer { name: "loss" type: "InfogainLoss" bottom: "a" bottom: "b" bottom: "c" top: "y" }
    expect: {rejected: there are 6 labels for 2 samples}
    recorded: [caffe-1.0]

  - id: nets/losses/infogain-matrix-size
    why: The matrix must have a row and a column for each class.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c" input_param {
                shape { dim: 2 dim: 3 } shape { dim: 2 } shape { dim: 1 dim: 1 dim: 3 dim: 2 } } }
      layer { name: "infogainloss" type: "InfogainLoss" bottom: "a" bottom: "b" bottom: "c"
              top: "y" }
    expect: {rejected: the matrix is not 3 x 3}
    recorded: [caffe-1.0]

  - id: nets/losses/infogain-without-matrix
    why: With two bottoms, InfogainLoss needs a source for its matrix.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 } } }
      layer { name: "infogainloss" type: "InfogainLoss" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: no matrix is given}
    recorded: [caffe-1.0]

  - id: nets/losses/accuracy-labels-in-a-row
    why: Accuracy does not need its labels to share axis 0.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 1 dim: 2 } } }
      layer { name: "accuracy" type: "Accuracy" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3], b: [1, 2]}]
        - [accuracy, Accuracy, [a, b], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/losses/accuracy-per-class
    why: The second top of Accuracy is as long as its class axis.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 dim: 4 } shape { dim: 2 dim: 3 } } }
      layer { name: "accuracy" type: "Accuracy" bottom: "a" bottom: "b" top: "y" top: "per_class"
              accuracy_param { axis: -1 } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4], b: [2, 3]}]
        - [accuracy, Accuracy, [a, b], {y: [], per_class: [4]}]
    recorded: [caffe-1.0]

  - id: nets/losses/accuracy-three-tops
    why: Accuracy has at most two tops.
    clauses: [NET-LOSS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 } } }
      layer { name: "accuracy" type: "Accuracy" bottom: "a" bottom: "b" top: "x" top: "y"
              top: "z" }
    expect: {rejected: Accuracy makes one or two tops}
    recorded: [caffe-1.0]
