# yaml-language-server: $schema=../schema.json
# Nets in the older formats, and net-level inputs.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [upgrade]
cases:
  - id: nets/upgrade/input-dim
    why: Four input_dim lines become an Input layer named input.
    clauses: [NET-INPUT-FIELDS]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 6, 6]}]
        - [relu, ReLU, [x], {y: [1, 2, 6, 6]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/input-shape
    why: Two inputs become two tops of a single layer, with any number of axes.
    clauses: [NET-INPUT-FIELDS]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 3 }
      input: "b" input_shape { dim: 2 dim: 4 }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [input, Input, [], {a: [2, 3], b: [2, 4]}]
        - [concat, Concat, [a, b], {y: [2, 7]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/input-dim-for-two
    why: input_dim is dealt out four at a time.
    clauses: [NET-INPUT-FIELDS]
    prototxt: |
      input: "a" input: "b"
      input_dim: [1, 2, 3, 4, 5, 6, 7, 8]
    expect:
      layers:
        - [input, Input, [], {a: [1, 2, 3, 4], b: [5, 6, 7, 8]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/extra-input-dim
    why: A fifth input_dim does not make a fifth axis.
    clauses: [NET-INPUT-FIELDS]
    prototxt: |
      input: "x" input_dim: [1, 2, 3, 4, 5]
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 3, 4]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/input-shape-wins
    why: With both forms present, input_dim is ignored.
    clauses: [NET-INPUT-FIELDS]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      input_shape { dim: 7 }
    expect:
      layers:
        - [input, Input, [], {x: [7]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/input-comes-first
    why: The Input layer goes first wherever the fields stand.
    clauses: [NET-INPUT-FIELDS, NET-ORDER]
    prototxt: |
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 6, 6]}]
        - [relu, ReLU, [x], {y: [1, 2, 6, 6]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/input-without-shape
    why: An input with no shape is dropped.
    clauses: [NET-INPUT-FIELDS]
    prototxt: |
      input: "x"
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    expect: {rejected: no layer makes x}
    recorded: [caffe-1.0]

  - id: nets/upgrade/split-of-an-input
    why: The split of a net-level input is named after the layer that the upgrade made.
    clauses: [NET-INPUT-FIELDS, NET-SPLIT-NAME]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
      layer { name: "tanh" type: "TanH" bottom: "x" top: "z" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 6, 6]}]
        - [x_input_0_split, Split, [x],
           {x_input_0_split_0: [1, 2, 6, 6], x_input_0_split_1: [1, 2, 6, 6]}]
        - [relu, ReLU, [x_input_0_split_0], {y: [1, 2, 6, 6]}]
        - [tanh, TanH, [x_input_0_split_1], {z: [1, 2, 6, 6]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/v1-types
    why: V1 enum types take their modern names.
    clauses: [NET-UPGRADE]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layers { name: "conv" type: CONVOLUTION bottom: "x" top: "c" blobs_lr: 1 blobs_lr: 2
               convolution_param { num_output: 3 kernel_size: 3 } }
      layers { name: "relu" type: RELU bottom: "c" top: "c" }
      layers { name: "fc" type: INNER_PRODUCT bottom: "c" top: "y"
               inner_product_param { num_output: 4 } }
      layers { name: "prob" type: SOFTMAX bottom: "y" top: "p" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 6, 6]}]
        - [conv, Convolution, [x], {c: [1, 3, 4, 4]}, [[3, 2, 3, 3], [3]]]
        - [relu, ReLU, [c], {c: [1, 3, 4, 4]}]
        - [fc, InnerProduct, [c], {y: [1, 4]}, [[4, 48], [4]]]
        - [prob, Softmax, [y], {p: [1, 4]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/v1-loss
    why: SOFTMAX_LOSS is SoftmaxWithLoss, and V1 layers keep their phase rules.
    clauses: [NET-UPGRADE, NET-PHASE, NET-BLOB-COUNT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      input: "label" input_shape { dim: 2 }
      layers { name: "loss" type: SOFTMAX_LOSS bottom: "x" bottom: "label" }
      layers { name: "drop" type: DROPOUT bottom: "x" top: "y" include { phase: TRAIN } }
    expect:
      layers:
        - [input, Input, [], {x: [2, 3], label: [2]}]
        - [loss, SoftmaxWithLoss, [x, label], {(automatic): []}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/v1-crop
    why: A V1 data layer keeps crop_size in its data block, and it still crops.
    clauses: [NET-UPGRADE, NET-DATA]
    prototxt: |
      layers { name: "data" type: DATA top: "x" top: "label"
               data_param { source: "db" batch_size: 2 crop_size: 5 } }
    data_shapes: {data: [3, 8, 8]}
    expect:
      layers:
        - [data, Data, [], {x: [2, 3, 5, 5], label: [2]}]
    recorded: [caffe-1.0]

  - id: nets/upgrade/v1-too-many-rates
    why: Each blobs_lr becomes a param entry, so a third is one too many.
    clauses: [NET-UPGRADE, NET-PARAM]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layers { name: "fc" type: INNER_PRODUCT bottom: "x" top: "y" blobs_lr: [1, 2, 3]
               inner_product_param { num_output: 4 } }
    expect: {rejected: three param entries for two blobs}
    recorded: [caffe-1.0]

  - id: nets/upgrade/v1-string-type
    why: A V1 layer takes an enum and not a string.
    clauses: [NET-UPGRADE, NET-SYNTAX]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layers { name: "relu" type: "ReLU" bottom: "x" top: "y" }
    expect: {rejected: the type of a V1 layer is an enum}
    recorded: [caffe-1.0]

  - id: nets/upgrade/mixed-formats
    why: Old and new layers cannot share a file.
    clauses: [NET-UPGRADE]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" }
      layers { name: "tanh" type: TANH bottom: "y" top: "z" }
    expect: {rejected: it has both layer and layers}
    recorded: [caffe-1.0]

  - id: nets/upgrade/v0-types
    why: V0 settings sit in an inner layer block, under other names.
    clauses: [NET-UPGRADE]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layers { layer { name: "conv" type: "conv" num_output: 3 kernelsize: 2 } bottom: "x" top: "c" }
      layers { layer { name: "pool" type: "pool" kernelsize: 2 stride: 2 } bottom: "c" top: "p" }
      layers { layer { name: "fc" type: "innerproduct" num_output: 4 } bottom: "p" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 6, 6]}]
        - [conv, Convolution, [x], {c: [1, 3, 5, 5]}, [[3, 2, 2, 2], [3]]]
        - [pool, Pooling, [c], {p: [1, 3, 3, 3]}]
        - [fc, InnerProduct, [p], {y: [1, 4]}, [[4, 27], [4]]]
    recorded: [caffe-1.0]

  - id: nets/upgrade/v0-padding
    why: A V0 padding layer leaves the table, and its reader pads in its place.
    clauses: [NET-UPGRADE]
    prototxt: |
      input: "x"
      input_dim: 1 input_dim: 2 input_dim: 6 input_dim: 6
      layers { layer { name: "pad" type: "padding" pad: 2 } bottom: "x" top: "p" }
      layers { layer { name: "conv" type: "conv" num_output: 3 kernelsize: 3 } bottom: "p" top: "y" }
    expect:
      layers:
        - [input, Input, [], {x: [1, 2, 6, 6]}]
        - [conv, Convolution, [x], {y: [1, 3, 8, 8]}, [[3, 2, 3, 3], [3]]]
    recorded: [caffe-1.0]

  - id: nets/upgrade/v0-loses-input-shape
    why: The V0 upgrade does not carry input_shape over.
    clauses: [NET-UPGRADE, NET-INPUT-FIELDS]
    prototxt: |
      input: "x" input_shape { dim: 2 }
      layers { layer { name: "relu" type: "relu" } bottom: "x" top: "y" }
    expect: {rejected: no layer makes x}
    recorded: [caffe-1.0]
