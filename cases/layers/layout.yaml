# Layers that move values. Counting inputs show where each one goes.
format: 1
suite: layers
cases:
  - id: layers/reshape/copy-and-infer
    why: 0 copies a size, -1 infers one, and the order is kept.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 0 dim: -1 dim: 2 } } }
    inputs:
      x: {shape: [2, 3, 1, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]}
    recorded: [caffe-1.0]

  - id: layers/reshape/no-transpose
    why: Swapping two sizes moves no value.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 2 dim: 2 dim: 1 dim: 3 } } }
    inputs:
      x: {shape: [2, 3, 1, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[1, 2, 3]], [[4, 5, 6]]], [[[7, 8, 9]], [[10, 11, 12]]]]}
    recorded: [caffe-1.0]

  - id: layers/reshape/axis
    why: Only the axes from `axis` on are replaced.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: -1 } axis: 2 } }
    inputs:
      x: {shape: [2, 3, 1, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]}
    recorded: [caffe-1.0]

  - id: layers/reshape/num-axes
    why: Only one axis is replaced, and the later ones stay.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 1 dim: 3 } axis: 1 num_axes: 1 } }
    inputs:
      x: {shape: [2, 3, 1, 2], ramp: [1, 1]}
    expect:
      blobs:
        y: {shape: [2, 1, 3, 1, 2], values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    recorded: [caffe-1.0]

  - id: layers/reshape/negative-axis
    why: An axis of -1 stands after the last one.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 1 } axis: -1 } }
    inputs:
      x: {shape: [2, 3, 1, 2], ramp: [1, 1]}
    expect:
      blobs:
        y: {shape: [2, 3, 1, 2, 1], values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    recorded: [caffe-1.0]

  - id: layers/flatten/defaults
    why: Each sample becomes a row, channel first.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 2, 2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[1, 2, 3, 4, 5, 6, 7, 8], [9, 10, 11, 12, 13, 14, 15, 16]]}
    recorded: [caffe-1.0]

  - id: layers/flatten/axis
    why: The axes before `axis` stay.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y" flatten_param { axis: 2 } }
    inputs:
      x: {shape: [2, 2, 2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[1, 2, 3, 4], [5, 6, 7, 8]], [[9, 10, 11, 12], [13, 14, 15, 16]]]}
    recorded: [caffe-1.0]

  - id: layers/flatten/end-axis
    why: The last flattened axis is `end_axis` itself.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y"
              flatten_param { axis: 0 end_axis: -2 } }
    inputs:
      x: {shape: [2, 2, 2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[1, 2], [3, 4], [5, 6], [7, 8], [9, 10], [11, 12], [13, 14], [15, 16]]}
    recorded: [caffe-1.0]

  - id: layers/concat/channels
    why: Three bottoms of unequal size are joined within each sample.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "a" input_shape { dim: 2 dim: 1 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      input: "c" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" bottom: "c" top: "y" }
    inputs:
      a: {shape: [2, 1, 1, 2], ramp: [1, 1]}
      b: {shape: [2, 3, 1, 2], ramp: [101, 1]}
      c: {shape: [2, 2, 1, 2], ramp: [201, 1]}
    expect:
      blobs:
        y:
          shape: [2, 6, 1, 2]
          values: [1, 2, 101, 102, 103, 104, 105, 106, 201, 202, 203, 204, 3, 4, 107, 108, 109, 110,
            111, 112, 205, 206, 207, 208]
    recorded: [caffe-1.0]

  - id: layers/concat/axis-0
    why: A stated axis of 0 joins the batches.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y"
              concat_param { axis: 0 } }
    inputs:
      a: {shape: [1, 2, 1, 2], ramp: [1, 1]}
      b: {shape: [2, 2, 1, 2], ramp: [101, 1]}
    expect:
      blobs:
        y: {shape: [3, 2, 1, 2], values: [1, 2, 3, 4, 101, 102, 103, 104, 105, 106, 107, 108]}
    recorded: [caffe-1.0]

  - id: layers/concat/negative-axis
    why: An axis of -1 joins the rows end to end.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 2 dim: 2 dim: 1 }
      input: "b" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y"
              concat_param { axis: -1 } }
    inputs:
      a: {shape: [1, 2, 2, 1], ramp: [1, 1]}
      b: {shape: [1, 2, 2, 2], ramp: [101, 1]}
    expect:
      blobs: {y: [[[[1, 101, 102], [2, 103, 104]], [[3, 105, 106], [4, 107, 108]]]]}
    recorded: [caffe-1.0]

  - id: layers/concat/concat-dim
    why: The older field is read, though the channels would fit too.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      input: "b" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y"
              concat_param { concat_dim: 2 } }
    inputs:
      a: {shape: [1, 2, 1, 2], ramp: [1, 1]}
      b: {shape: [1, 2, 1, 2], ramp: [101, 1]}
    expect:
      blobs: {y: [[[[1, 2], [101, 102]], [[3, 4], [103, 104]]]]}
    recorded: [caffe-1.0]

  - id: layers/concat/order-and-repeats
    why: Bottoms come in the order listed, each as often as it is listed.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "a" input_shape { dim: 1 dim: 2 }
      input: "b" input_shape { dim: 1 dim: 1 }
      layer { name: "concat" type: "Concat" bottom: "b" bottom: "a" bottom: "b" top: "y" }
    inputs:
      a: [[1, 2]]
      b: [[3]]
    expect:
      blobs: {y: [[3, 1, 2, 3]]}
    recorded: [caffe-1.0]

  - id: layers/slice/even
    why: With no points, the tops are equal runs of channels.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 dim: 1 dim: 2 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "y" top: "z" }
    inputs:
      x: {shape: [2, 4, 1, 2], ramp: [1, 1]}
    expect:
      blobs:
        y: [[[[1, 2]], [[3, 4]]], [[[9, 10]], [[11, 12]]]]
        z: [[[[5, 6]], [[7, 8]]], [[[13, 14]], [[15, 16]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/points
    why: Points are positions, not sizes.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 6 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "u" top: "v" top: "w"
              slice_param { slice_point: 1 slice_point: 3 } }
    inputs:
      x: {shape: [2, 6], ramp: [1, 1]}
    expect:
      blobs: {u: [[1], [7]], v: [[2, 3], [8, 9]], w: [[4, 5, 6], [10, 11, 12]]}
    recorded: [caffe-1.0]

  - id: layers/slice/axis-0
    why: A stated axis of 0 cuts the batch.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "y" top: "z" slice_param { axis: 0 } }
    inputs:
      x: {shape: [2, 2, 1, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[1, 2]], [[3, 4]]]], z: [[[[5, 6]], [[7, 8]]]]}
    recorded: [caffe-1.0]

  - id: layers/slice/negative-axis
    why: An axis of -1 cuts each row.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 3 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "y" top: "z"
              slice_param { axis: -1 slice_point: 2 } }
    inputs:
      x: {shape: [1, 3, 1, 3], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[1, 2]], [[4, 5]], [[7, 8]]]], z: [[[[3]], [[6]], [[9]]]]}
    recorded: [caffe-1.0]

  - id: layers/slice/slice-dim
    why: The older field is read, though the channels would divide too.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "y" top: "z"
              slice_param { slice_dim: 2 } }
    inputs:
      x: {shape: [1, 2, 2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[[[1, 2]], [[5, 6]]]], z: [[[[3, 4]], [[7, 8]]]]}
    recorded: [caffe-1.0]

  - id: layers/crop/defaults
    why: The crop starts in the corner, and leaves the batch and channels alone.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 4 dim: 5 }
      input: "like" input_shape { dim: 1 dim: 1 dim: 2 dim: 3 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "like" top: "y" }
    inputs:
      x: {shape: [2, 2, 4, 5], ramp: [1, 1]}
      like: {shape: [1, 1, 2, 3], fill: 0}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 3]
          values: [1, 2, 3, 6, 7, 8, 21, 22, 23, 26, 27, 28, 41, 42, 43, 46, 47, 48, 61, 62, 63, 66,
            67, 68]
    recorded: [caffe-1.0]

  - id: layers/crop/one-offset
    why: One offset serves both axes.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 dim: 5 }
      input: "like" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "like" top: "y"
              crop_param { offset: 1 } }
    inputs:
      x: {shape: [1, 2, 4, 5], ramp: [1, 1]}
      like: {shape: [1, 2, 2, 2], fill: 0}
    expect:
      blobs: {y: [[[[7, 8], [12, 13]], [[27, 28], [32, 33]]]]}
    recorded: [caffe-1.0]

  - id: layers/crop/offset-for-each-axis
    why: Offsets are listed from `axis` on.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 5 }
      input: "like" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "like" top: "y"
              crop_param { offset: 1 offset: 2 } }
    inputs:
      x: {shape: [1, 1, 4, 5], ramp: [1, 1]}
      like: {shape: [1, 1, 2, 2], fill: 0}
    expect:
      blobs: {y: [[[[8, 9], [13, 14]]]]}
    recorded: [caffe-1.0]

  - id: layers/crop/channels
    why: From axis 1, the channels are cropped too.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 4 }
      input: "like" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "like" top: "y"
              crop_param { axis: 1 offset: 1 offset: 0 offset: 2 } }
    inputs:
      x: {shape: [2, 3, 2, 4], ramp: [1, 1]}
      like: {shape: [1, 2, 1, 2], fill: 0}
    expect:
      blobs: {y: [[[[11, 12]], [[19, 20]]], [[[35, 36]], [[43, 44]]]]}
    recorded: [caffe-1.0]

  - id: layers/crop/batch
    why: From axis 0, the batch is cropped too.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 4 }
      input: "like" input_shape { dim: 2 dim: 2 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "like" top: "y"
              crop_param { axis: 0 offset: 1 } }
    inputs:
      x: {shape: [3, 4], ramp: [1, 1]}
      like: {shape: [2, 2], fill: 0}
    expect:
      blobs: {y: [[6, 7], [10, 11]]}
    recorded: [caffe-1.0]

  - id: layers/crop/negative-axis
    why: Only the last axis is cropped.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 4 }
      input: "like" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "crop" type: "Crop" bottom: "x" bottom: "like" top: "y"
              crop_param { axis: -1 offset: 1 } }
    inputs:
      x: {shape: [1, 1, 3, 4], ramp: [1, 1]}
      like: {shape: [1, 1, 2, 2], fill: 0}
    expect:
      blobs: {y: [[[[2, 3], [6, 7], [10, 11]]]]}
    recorded: [caffe-1.0]

  - id: layers/tile/channels
    why: The run of channels repeats, not each channel.
    clauses: [LAY-TILE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 2 }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { tiles: 2 } }
    inputs:
      x: {shape: [2, 2, 1, 2], ramp: [1, 1]}
    expect:
      blobs:
        y: {shape: [2, 4, 1, 2], values: [1, 2, 3, 4, 1, 2, 3, 4, 5, 6, 7, 8, 5, 6, 7, 8]}
    recorded: [caffe-1.0]

  - id: layers/tile/axis-0
    why: The whole batch repeats.
    clauses: [LAY-TILE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { axis: 0 tiles: 3 } }
    inputs:
      x: {shape: [2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[1, 2], [3, 4], [1, 2], [3, 4], [1, 2], [3, 4]]}
    recorded: [caffe-1.0]

  - id: layers/tile/negative-axis
    why: An axis of -1 repeats each row end to end.
    clauses: [LAY-TILE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { axis: -1 tiles: 2 } }
    inputs:
      x: {shape: [1, 2, 3], ramp: [1, 1]}
    expect:
      blobs: {y: [[[1, 2, 3, 1, 2, 3], [4, 5, 6, 4, 5, 6]]]}
    recorded: [caffe-1.0]

  - id: layers/batch-reindex/gather
    why: Samples may repeat or be left out, and the batch may grow.
    clauses: [LAY-REINDEX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 }
      input: "order" input_shape { dim: 4 }
      layer { name: "batchreindex" type: "BatchReindex" bottom: "x" bottom: "order" top: "y" }
    inputs:
      x: {shape: [3, 2], ramp: [1, 1]}
      order: [2, 0, 2, 2]
    expect:
      blobs: {y: [[5, 6], [1, 2], [5, 6], [5, 6]]}
    recorded: [caffe-1.0]

  - id: layers/batch-reindex/permutation
    why: An index says where a sample comes from, not where it goes.
    clauses: [LAY-REINDEX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 1 dim: 1 dim: 2 }
      input: "order" input_shape { dim: 3 }
      layer { name: "batchreindex" type: "BatchReindex" bottom: "x" bottom: "order" top: "y" }
    inputs:
      x: {shape: [3, 1, 1, 2], ramp: [1, 1]}
      order: [1, 2, 0]
    expect:
      blobs: {y: [[[[3, 4]]], [[[5, 6]]], [[[1, 2]]]]}
    recorded: [caffe-1.0]

  - id: layers/batch-reindex/index-too-large
    why: An index is not clamped or wrapped.
    clauses: [LAY-REINDEX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 }
      input: "order" input_shape { dim: 2 }
      layer { name: "batchreindex" type: "BatchReindex" bottom: "x" bottom: "order" top: "y" }
    inputs:
      x: {shape: [3, 2], ramp: [1, 1]}
      order: [0, 3]
    expect:
      rejected: The batch has no sample 3.
    recorded: [caffe-1.0]

  - id: layers/batch-reindex/negative-index
    why: A negative index does not count from the end.
    clauses: [LAY-REINDEX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 }
      input: "order" input_shape { dim: 1 }
      layer { name: "batchreindex" type: "BatchReindex" bottom: "x" bottom: "order" top: "y" }
    inputs:
      x: {shape: [3, 2], ramp: [1, 1]}
      order: [-1]
    expect:
      rejected: An index is negative.
    recorded: [caffe-1.0]

  - id: layers/filter/two-blobs
    why: Any value but 0 keeps a sample, even a negative one or a fraction.
    clauses: [LAY-FILTER]
    prototxt: |
      input: "x" input_shape { dim: 4 dim: 2 }
      input: "label" input_shape { dim: 4 }
      input: "keep" input_shape { dim: 4 }
      layer { name: "filter" type: "Filter" bottom: "x" bottom: "label" bottom: "keep" top: "y"
              top: "z" }
    inputs:
      x: {shape: [4, 2], ramp: [1, 1]}
      label: [5, 6, 7, 8]
      keep: [1, 0, -2, 0.5]
    expect:
      blobs: {y: [[1, 2], [5, 6], [7, 8]], z: [5, 7, 8]}
    recorded: [caffe-1.0]

  - id: layers/filter/later-layers
    why: The mean is over the two samples that are left.
    clauses: [LAY-FILTER]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 }
      input: "keep" input_shape { dim: 3 dim: 1 }
      layer { name: "filter" type: "Filter" bottom: "x" bottom: "keep" top: "kept" }
      layer { name: "fc" type: "InnerProduct" bottom: "kept" top: "fc"
              inner_product_param { num_output: 2 } }
      layer { name: "reduction" type: "Reduction" bottom: "fc" top: "y"
              reduction_param { operation: MEAN } }
    weights:
      fc: [{shape: [2, 2], integers: [-4, 4], seed: 1}, [1, -2]]
    inputs:
      x: {shape: [3, 2], ramp: [1, 1]}
      keep: [[1], [0], [1]]
    expect:
      blobs: {kept: [[1, 2], [5, 6]], fc: [[6, 0], [18, 12]], y: 9}
    recorded: [caffe-1.0]

  - id: layers/parameter/as-a-bottom
    why: A learnt blob is added to the input.
    clauses: [LAY-PARAMETER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "parameter" type: "Parameter" top: "learnt"
              parameter_param { shape { dim: 2 dim: 3 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "x" bottom: "learnt" top: "y" }
    weights:
      parameter: [{shape: [2, 3], integers: [-9, 9], seed: 1}]
    inputs:
      x: {shape: [2, 3], ramp: [1, 1]}
    expect:
      blobs: {learnt: [[1, 5, 9], [-1, -1, 5]], y: [[2, 7, 12], [3, 4, 11]]}
    recorded: [caffe-1.0]

  - id: layers/parameter/silence
    why: A silenced blob keeps its values.
    clauses: [LAY-PARAMETER]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      layer { name: "slice" type: "Slice" bottom: "x" top: "y" top: "unused" }
      layer { name: "silence" type: "Silence" bottom: "unused" }
    inputs:
      x: {shape: [2, 2], ramp: [1, 1]}
    expect:
      blobs: {y: [[1], [3]], unused: [[2], [4]]}
    recorded: [caffe-1.0]
