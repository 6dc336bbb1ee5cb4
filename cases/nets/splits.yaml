# yaml-language-server: $schema=../schema.json
# Where Split layers go, and what they are called.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [splits]
cases:
  - id: nets/splits/two-readers
    why: The plainest split, named after the blob, its producer and index 0.
    clauses: [NET-SPLIT, NET-SPLIT-NAME]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "b" type: "ReLU" bottom: "x" top: "b" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [x_in_0_split, Split, [x], {x_in_0_split_0: [2, 3], x_in_0_split_1: [2, 3]}]
        - [a, ReLU, [x_in_0_split_0], {a: [2, 3]}]
        - [b, ReLU, [x_in_0_split_1], {b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/straight-after-producer
    why: The split follows its producer, however late the readers come.
    clauses: [NET-SPLIT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "other" type: "DummyData" top: "other" dummy_data_param { shape { dim: 1 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "b" type: "ReLU" bottom: "x" top: "b" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [x_in_0_split, Split, [x], {x_in_0_split_0: [2, 3], x_in_0_split_1: [2, 3]}]
        - [other, DummyData, [], {other: [1]}]
        - [a, ReLU, [x_in_0_split_0], {a: [2, 3]}]
        - [b, ReLU, [x_in_0_split_1], {b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/second-top
    why: The index in the name is the top's place in its producer.
    clauses: [NET-SPLIT-NAME]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 3 } } }
      layer { name: "c" type: "ReLU" bottom: "b" top: "c" }
      layer { name: "d" type: "ReLU" bottom: "b" top: "d" }
    expect:
      layers:
        - [in, Input, [], {a: [2], b: [3]}]
        - [b_in_1_split, Split, [b], {b_in_1_split_0: [3], b_in_1_split_1: [3]}]
        - [c, ReLU, [b_in_1_split_0], {c: [3]}]
        - [d, ReLU, [b_in_1_split_1], {d: [3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/two-tops-split
    why: Splits come in the order of the tops, and not of their first readers.
    clauses: [NET-SPLIT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "first" type: "Eltwise" bottom: "b" bottom: "a" top: "c" }
      layer { name: "second" type: "Eltwise" bottom: "a" bottom: "b" top: "d" }
    expect:
      layers:
        - [in, Input, [], {a: [2], b: [2]}]
        - [a_in_0_split, Split, [a], {a_in_0_split_0: [2], a_in_0_split_1: [2]}]
        - [b_in_1_split, Split, [b], {b_in_1_split_0: [2], b_in_1_split_1: [2]}]
        - [first, Eltwise, [b_in_1_split_0, a_in_0_split_0], {c: [2]}]
        - [second, Eltwise, [a_in_0_split_1, b_in_1_split_1], {d: [2]}]
    recorded: [caffe-1.0]

  - id: nets/splits/bottom-listed-twice
    why: One layer that reads a blob twice makes two uses.
    clauses: [NET-SPLIT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "x" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [x_in_0_split, Split, [x], {x_in_0_split_0: [2, 3], x_in_0_split_1: [2, 3]}]
        - [eltwise, Eltwise, [x_in_0_split_0, x_in_0_split_1], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/after-in-place
    why: After an in-place layer, that layer is the producer in the name.
    clauses: [NET-SPLIT-NAME, NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "r" type: "ReLU" bottom: "x" top: "x" }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "b" type: "ReLU" bottom: "x" top: "b" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [r, ReLU, [x], {x: [2, 3]}]
        - [x_r_0_split, Split, [x], {x_r_0_split_0: [2, 3], x_r_0_split_1: [2, 3]}]
        - [a, ReLU, [x_r_0_split_0], {a: [2, 3]}]
        - [b, ReLU, [x_r_0_split_1], {b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/in-place-chain
    why: Several layers on one name are one use each, so nothing splits.
    clauses: [NET-SPLIT, NET-IN-PLACE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "r1" type: "ReLU" bottom: "x" top: "x" }
      layer { name: "r2" type: "ReLU" bottom: "x" top: "x" }
      layer { name: "r3" type: "ReLU" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [r1, ReLU, [x], {x: [2, 3]}]
        - [r2, ReLU, [x], {x: [2, 3]}]
        - [r3, ReLU, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/residual
    why: A skip connection takes the later top of the split, though it is the first bottom.
    clauses: [NET-SPLIT, NET-SPLIT-NAME]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "branch" type: "ReLU" bottom: "x" top: "branch" }
      layer { name: "eltwise" type: "Eltwise" bottom: "x" bottom: "branch" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [x_in_0_split, Split, [x], {x_in_0_split_0: [2, 3], x_in_0_split_1: [2, 3]}]
        - [branch, ReLU, [x_in_0_split_0], {branch: [2, 3]}]
        - [eltwise, Eltwise, [x_in_0_split_1, branch], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/filtered-reader
    why: A reader that filtering removed is not a use.
    clauses: [NET-SPLIT, NET-PHASE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "b" type: "ReLU" bottom: "x" top: "b" include { phase: TRAIN } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [a, ReLU, [x], {a: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/silence-is-a-use
    why: Silence reads its bottom like any other layer.
    clauses: [NET-SPLIT, NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" }
      layer { name: "silence" type: "Silence" bottom: "x" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [x_in_0_split, Split, [x], {x_in_0_split_0: [2, 3], x_in_0_split_1: [2, 3]}]
        - [a, ReLU, [x_in_0_split_0], {a: [2, 3]}]
        - [silence, Silence, [x_in_0_split_1], {}]
    recorded: [caffe-1.0]

  - id: nets/splits/explicit-split
    why: A Split that the author wrote keeps its names, and its tops can split again.
    clauses: [NET-SPLIT, NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "s" type: "Split" bottom: "x" top: "a" top: "b" }
      layer { name: "concat" type: "Concat" bottom: "b" bottom: "b" bottom: "a" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [s, Split, [x], {a: [2, 3], b: [2, 3]}]
        - [b_s_1_split, Split, [b], {b_s_1_split_0: [2, 3], b_s_1_split_1: [2, 3]}]
        - [concat, Concat, [b_s_1_split_0, b_s_1_split_1, a], {y: [2, 9]}]
    recorded: [caffe-1.0]

  - id: nets/splits/eleven-readers
    why: Split tops are numbered in order of use, with 10 after 9.
    clauses: [NET-SPLIT-NAME]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 1 dim: 1 } } }
      layer { name: "concat" type: "Concat" bottom: "x" bottom: "x" bottom: "x" bottom: "x"
              bottom: "x" bottom: "x" bottom: "x" bottom: "x" bottom: "x" bottom: "x" bottom: "x"
              top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1]}]
        - [x_in_0_split, Split, [x], {x_in_0_split_0: [1, 1], x_in_0_split_1: [1, 1],
           x_in_0_split_2: [1, 1], x_in_0_split_3: [1, 1], x_in_0_split_4: [1, 1],
           x_in_0_split_5: [1, 1], x_in_0_split_6: [1, 1], x_in_0_split_7: [1, 1],
           x_in_0_split_8: [1, 1], x_in_0_split_9: [1, 1], x_in_0_split_10: [1, 1]}]
        - [concat, Concat, [x_in_0_split_0, x_in_0_split_1, x_in_0_split_2, x_in_0_split_3,
           x_in_0_split_4, x_in_0_split_5, x_in_0_split_6, x_in_0_split_7, x_in_0_split_8,
           x_in_0_split_9, x_in_0_split_10], {y: [1, 11]}]
    recorded: [caffe-1.0]

  - id: nets/splits/names-with-slashes
    why: Names go into a split's name unchanged.
    clauses: [NET-SPLIT-NAME]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "block/1x1" type: "ReLU" bottom: "x" top: "a/b" }
      layer { name: "eltwise" type: "Eltwise" bottom: "a/b" bottom: "a/b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [block/1x1, ReLU, [x], {a/b: [2, 3]}]
        - [a/b_block/1x1_0_split, Split, [a/b],
           {a/b_block/1x1_0_split_0: [2, 3], a/b_block/1x1_0_split_1: [2, 3]}]
        - [eltwise, Eltwise, [a/b_block/1x1_0_split_0, a/b_block/1x1_0_split_1], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/loss-weight-is-a-use
    why: A weighted top with one reader is split, and the reader takes the second top.
    clauses: [NET-LOSS-WEIGHT, NET-SPLIT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" loss_weight: 0.5 }
      layer { name: "b" type: "ReLU" bottom: "a" top: "b" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [a, ReLU, [x], {a: [2, 3]}]
        - [a_a_0_split, Split, [a], {a_a_0_split_0: [2, 3], a_a_0_split_1: [2, 3]}]
        - [b, ReLU, [a_a_0_split_1], {b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/loss-weight-alone
    why: A weight with no reader is a single use.
    clauses: [NET-LOSS-WEIGHT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" loss_weight: 1 }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [a, ReLU, [x], {a: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/zero-loss-weight
    why: A weight of 0 is no use.
    clauses: [NET-LOSS-WEIGHT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "ReLU" bottom: "x" top: "a" loss_weight: 0 }
      layer { name: "b" type: "ReLU" bottom: "a" top: "b" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [a, ReLU, [x], {a: [2, 3]}]
        - [b, ReLU, [a], {b: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/splits/implicit-loss-weight
    why: A loss that is read is not split for its own weight of 1.
    clauses: [NET-LOSS-WEIGHT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "euclideanloss" type: "EuclideanLoss" bottom: "a" bottom: "b" top: "loss" }
      layer { name: "r" type: "ReLU" bottom: "loss" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2], b: [2]}]
        - [euclideanloss, EuclideanLoss, [a, b], {loss: []}]
        - [r, ReLU, [loss], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/splits/loss-weight-on-second-top
    why: Weights pair with tops by position.
    clauses: [NET-LOSS-WEIGHT, NET-SPLIT-NAME]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 4 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b" loss_weight: 0
              loss_weight: -1 }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4]}]
        - [slice, Slice, [x], {a: [2, 2], b: [2, 2]}]
        - [b_slice_1_split, Split, [b], {b_slice_1_split_0: [2, 2], b_slice_1_split_1: [2, 2]}]
        - [eltwise, Eltwise, [a, b_slice_1_split_1], {y: [2, 2]}]
    recorded: [caffe-1.0]

  - id: nets/splits/too-few-loss-weights
    why: One weight does not serve two tops.
    clauses: [NET-LOSS-WEIGHT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 4 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b" loss_weight: 1 }
    expect: {rejected: one loss_weight for two tops}
    recorded: [caffe-1.0]

  - id: nets/splits/too-few-propagate-down
    why: One propagate_down does not serve two bottoms.
    clauses: [NET-LOSS-WEIGHT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              propagate_down: false }
    expect: {rejected: one propagate_down for two bottoms}
    recorded: [caffe-1.0]
