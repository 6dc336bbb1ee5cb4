# yaml-language-server: $schema=../schema.json
# Order, names, types, and the numbers of bottoms and tops.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [wiring]
cases:
  - id: nets/wiring/no-layers
    why: A net with no layers loads.
    clauses: [NET-ORDER]
    prototxt: |
      name: "empty"
    expect: {layers: []}
    recorded: [caffe-1.0]

  - id: nets/wiring/reader-before-producer
    why: Layers are never sorted into a working order.
    clauses: [NET-ORDER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "second" type: "ReLU" bottom: "a" top: "b" }
      layer { name: "first" type: "ReLU" bottom: "x" top: "a" }
    expect: {rejected: no earlier layer makes a}
    recorded: [caffe-1.0]

  - id: nets/wiring/source-in-the-middle
    why: A layer with no bottom keeps its place in the file.
    clauses: [NET-ORDER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
      layer { name: "later" type: "Input" top: "z" input_param { shape { dim: 3 } } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
        - [relu, ReLU, [x], {y: [2]}]
        - [later, Input, [], {z: [3]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/layer-name-is-not-a-blob
    why: A bottom names a top, and not the layer that has it.
    clauses: [NET-ORDER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "r" type: "ReLU" bottom: "in" top: "y" }
    expect: {rejected: no layer makes a blob called in}
    recorded: [caffe-1.0]

  - id: nets/wiring/repeated-layer-name
    why: Two layers may have one name, and both stay.
    clauses: [NET-ORDER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "same" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "same" type: "ReLU" bottom: "a" top: "b" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [same, ReLU, [x], {a: [2, 3]}]
        - [same, ReLU, [a], {b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/unnamed-layer
    why: A layer needs no name, and its split is then named with a gap.
    clauses: [NET-ORDER, NET-SPLIT-NAME]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { type: "ReLU" bottom: "x" top: "y" }
      layer { name: "eltwise" type: "Eltwise" bottom: "y" bottom: "y" top: "z" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - ["", ReLU, [x], {y: [2, 3]}]
        - [y__0_split, Split, [y], {y__0_split_0: [2, 3], y__0_split_1: [2, 3]}]
        - [eltwise, Eltwise, [y__0_split_0, y__0_split_1], {z: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/top-made-twice
    why: A name cannot be reused for a new blob.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "first" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "second" type: "ReLU" bottom: "a" top: "x" }
    expect: {rejected: two layers make x}
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-at-other-index
    why: A top named after the second bottom is not in place.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "b" }
    expect: {rejected: two layers make b}
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-at-first-index
    why: A top named after the first of two bottoms is in place.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "a" }
    expect:
      layers:
        - [in, Input, [], {a: [2], b: [2]}]
        - [eltwise, Eltwise, [a, b], {a: [2]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-after-a-reader
    why: An earlier reader forces a split, after which the layer is no longer in place.
    clauses: [NET-IN-PLACE, NET-SPLIT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "reader" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "in_place" type: "ReLU" bottom: "x" top: "x" }
    expect: {rejected: two layers make x}
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-pooling
    why: In-place pooling loads, and the table keeps the shape that each layer saw.
    clauses: [NET-IN-PLACE, NET-TABLE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 6 dim: 6 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "x"
              pooling_param { kernel_size: 2 stride: 2 } }
      layer { name: "r" type: "ReLU" bottom: "x" top: "y" }
    expect:
      memory_bytes: 432
      layers:
        - [in, Input, [], {x: [1, 2, 6, 6]}]
        - [pooling, Pooling, [x], {x: [1, 2, 3, 3]}]
        - [r, ReLU, [x], {y: [1, 2, 3, 3]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-inner-product
    why: In-place InnerProduct sizes its weights from the shape that it overwrites.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "x"
              inner_product_param { num_output: 5 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [innerproduct, InnerProduct, [x], {x: [2, 5]}, [[5, 3], [5]]]
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-convolution
    why: A convolution that keeps its shape loads in place.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "conv" type: "Convolution" bottom: "x" top: "x"
              convolution_param { num_output: 3 kernel_size: 3 pad: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [conv, Convolution, [x], {x: [2, 3, 4, 5]}, [[3, 3, 3, 3], [3]]]
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-batch-norm
    why: BatchNorm and Scale load in place, as in most residual nets.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "norm" type: "BatchNorm" bottom: "x" top: "x" }
      layer { name: "scale" type: "Scale" bottom: "x" top: "x" scale_param { bias_term: true } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [norm, BatchNorm, [x], {x: [2, 3, 4, 5]}, [[3], [3], [1]]]
        - [scale, Scale, [x], {x: [2, 3, 4, 5]}, [[3], [3]]]
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-absval
    why: AbsVal, unlike ReLU, refuses to work in place.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "absval" type: "AbsVal" bottom: "x" top: "x" }
    expect: {rejected: AbsVal cannot work in place}
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-flatten
    why: Flatten refuses to work in place, though it moves no data.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 dim: 4 } } }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "x" }
    expect: {rejected: Flatten cannot work in place}
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-reshape
    why: Reshape refuses to work in place, even to the same shape.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "x"
              reshape_param { shape { dim: 2 dim: 3 } } }
    expect: {rejected: Reshape cannot work in place}
    recorded: [caffe-1.0]

  - id: nets/wiring/in-place-split
    why: A written Split cannot keep its bottom's name on its first top.
    clauses: [NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "split" type: "Split" bottom: "x" top: "x" top: "y" }
    expect: {rejected: Split cannot work in place}
    recorded: [caffe-1.0]

  - id: nets/wiring/unknown-type
    why: A layer from a fork is not passed through.
    clauses: [NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 4 dim: 2 dim: 2 } } }
      layer { name: "shufflechannel" type: "ShuffleChannel" bottom: "x" top: "y" }
    expect: {rejected: there is no such type}
    recorded: [caffe-1.0]

  - id: nets/wiring/type-in-wrong-case
    why: Types are matched in their own letter case.
    clauses: [NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "relu" type: "Relu" bottom: "x" top: "y" }
    expect: {rejected: the type is ReLU}
    recorded: [caffe-1.0]

  - id: nets/wiring/no-type
    why: A layer must have a type.
    clauses: [NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "what" bottom: "x" top: "y" }
    expect: {rejected: the type is empty}
    recorded: [caffe-1.0]

  - id: nets/wiring/unknown-type-filtered-out
    why: A type is looked up only if its layer stays.
    clauses: [NET-TYPE, NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "shufflechannel" type: "ShuffleChannel" bottom: "x" top: "y"
              include { phase: TRAIN } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/stray-parameter-block
    why: A block meant for another type is read and ignored.
    clauses: [NET-TYPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 4 dim: 4 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" pooling_param { kernel_size: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 4, 4]}]
        - [relu, ReLU, [x], {y: [1, 1, 4, 4]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/python-filtered-out
    why: The module of a Python layer is imported only if the layer stays.
    clauses: [NET-TYPE, NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "python" type: "Python" bottom: "x" top: "y" include { phase: TRAIN }
              python_param { module: "absent" layer: "Augment" } }
    expect:
      layers:
        - [in, Input, [], {x: [2]}]
    recorded: [caffe-1.0]

  - id: nets/wiring/too-many-bottoms
    why: ReLU does not map over several bottoms.
    clauses: [NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "relu" type: "ReLU" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: ReLU takes one bottom}
    recorded: [caffe-1.0]

  - id: nets/wiring/no-bottom
    why: A layer that is not a source needs a bottom.
    clauses: [NET-BLOB-COUNT]
    prototxt: |
      layer { name: "softmax" type: "Softmax" top: "y" }
    expect: {rejected: Softmax takes one bottom}
    recorded: [caffe-1.0]

  - id: nets/wiring/no-top
    why: Only loss layers are given a missing top.
    clauses: [NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" }
    expect: {rejected: ReLU makes one top}
    recorded: [caffe-1.0]

  - id: nets/wiring/too-many-tops
    why: InnerProduct does not copy its result to a second top.
    clauses: [NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y" top: "z"
              inner_product_param { num_output: 1 } }
    expect: {rejected: InnerProduct makes one top}
    recorded: [caffe-1.0]

  - id: nets/wiring/input-with-bottom
    why: A source layer takes no bottom.
    clauses: [NET-BLOB-COUNT, NET-INPUT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "input" type: "Input" bottom: "x" top: "y" input_param { shape { dim: 2 } } }
    expect: {rejected: Input takes no bottom}
    recorded: [caffe-1.0]

  - id: nets/wiring/silence-with-top
    why: Silence may not have a top.
    clauses: [NET-BLOB-COUNT, NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "silence" type: "Silence" bottom: "x" top: "y" }
    expect: {rejected: Silence makes no top}
    recorded: [caffe-1.0]

  - id: nets/wiring/unequal-bottoms-and-tops
    why: Convolution needs a top for each bottom.
    clauses: [NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 1 dim: 1 dim: 3 dim: 3 } shape { dim: 1 dim: 1 dim: 3 dim: 3 } } }
      layer { name: "convolution" type: "Convolution" bottom: "a" bottom: "b" top: "y"
              convolution_param { num_output: 1 kernel_size: 1 } }
    expect: {rejected: two bottoms and one top}
    recorded: [caffe-1.0]

  - id: nets/wiring/automatic-top
    why: A loss with no top gets one, which counts towards memory.
    clauses: [NET-BLOB-COUNT, NET-TABLE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 } } }
      layer { name: "euclideanloss" type: "EuclideanLoss" bottom: "a" bottom: "b" }
    expect:
      memory_bytes: 52
      layers:
        - [in, Input, [], {a: [2, 3], b: [2, 3]}]
        - [euclideanloss, EuclideanLoss, [a, b], {(automatic): []}]
    recorded: [caffe-1.0]

  - id: nets/wiring/two-automatic-tops
    why: Automatic tops do not collide, though they are shown alike.
    clauses: [NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c" top: "d"
              input_param { shape { dim: 2 } shape { dim: 2 } shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "euclideanloss" type: "EuclideanLoss" bottom: "a" bottom: "b" }
      layer { name: "hingeloss" type: "HingeLoss" bottom: "c" bottom: "d" }
    expect:
      layers:
        - [in, Input, [], {a: [2], b: [2], c: [2], d: [2]}]
        - [euclideanloss, EuclideanLoss, [a, b], {(automatic): []}]
        - [hingeloss, HingeLoss, [c, d], {(automatic): []}]
    recorded: [caffe-1.0]

  - id: nets/wiring/accuracy-without-top
    why: Accuracy is not a loss, and gets no automatic top.
    clauses: [NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 } } }
      layer { name: "accuracy" type: "Accuracy" bottom: "a" bottom: "b" }
    expect: {rejected: Accuracy needs a top}
    recorded: [caffe-1.0]
