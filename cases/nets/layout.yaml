# yaml-language-server: $schema=../schema.json
# Layers that reshape, join, cut, reduce or route blobs.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [layout]
cases:
  - id: nets/layout/reshape-copy-and-infer
    why: A 0 copies a dimension and a -1 takes what is left.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 0 dim: -1 dim: 2 } } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [reshape, Reshape, [x], {y: [2, 30, 2]}]
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-part
    why: Only num_axes axes are replaced, and a 0 counts from axis.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 0 dim: 2 dim: 2 } axis: 1 num_axes: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [reshape, Reshape, [x], {y: [2, 3, 2, 2, 5]}]
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-insert
    why: With num_axes 0, new axes go in and none is taken out.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 1 } axis: 1 num_axes: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [reshape, Reshape, [x], {y: [2, 1, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-append
    why: An axis of -1 is one past the last, so it appends.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 1 } axis: -1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [reshape, Reshape, [x], {y: [2, 3, 4, 5, 1]}]
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-last-axis
    why: An axis of -2 is the last axis.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 5 dim: 1 } axis: -2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [reshape, Reshape, [x], {y: [2, 3, 4, 5, 1]}]
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-to-scalar
    why: An empty shape makes a scalar.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 1 dim: 1 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y" reshape_param { shape { } } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1]}]
        - [reshape, Reshape, [x], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-other-count
    why: The number of elements cannot change.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 2 dim: 50 } } }
    expect: {rejected: "120 elements cannot become 100"}
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-two-inferred
    why: Only one dimension can be inferred.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: -1 dim: -1 } } }
    expect: {rejected: there are two dimensions of -1}
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-uneven
    why: An inferred dimension must be whole.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 7 dim: -1 } } }
    expect: {rejected: "7 does not divide 120"}
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-copy-past-the-end
    why: A 0 needs an axis to copy.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 0 dim: 0 dim: 0 } } }
    expect: {rejected: there is no axis 2 to copy}
    recorded: [caffe-1.0]

  - id: nets/layout/reshape-axis-out-of-range
    why: axis may be one past the last, and no more.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "reshape" type: "Reshape" bottom: "x" top: "y"
              reshape_param { shape { dim: 1 } axis: 3 } }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/layout/flatten
    why: Flatten keeps the batch and folds the rest.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [flatten, Flatten, [x], {y: [2, 60]}]
    recorded: [caffe-1.0]

  - id: nets/layout/flatten-part
    why: end_axis is included in the fold.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y"
              flatten_param { axis: 1 end_axis: -2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [flatten, Flatten, [x], {y: [2, 12, 5]}]
    recorded: [caffe-1.0]

  - id: nets/layout/flatten-nothing
    why: An end_axis just before axis inserts an axis of 1.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y"
              flatten_param { axis: 2 end_axis: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [flatten, Flatten, [x], {y: [2, 3, 1, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/layout/flatten-backwards
    why: An end_axis further back than that is refused.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y"
              flatten_param { axis: 3 end_axis: 1 } }
    expect: {rejected: end_axis is before axis}
    recorded: [caffe-1.0]

  - id: nets/layout/flatten-axis-out-of-range
    why: Flatten cannot end past the last axis.
    clauses: [NET-RESHAPE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "flatten" type: "Flatten" bottom: "x" top: "y" flatten_param { end_axis: 4 } }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/layout/concat
    why: Concat joins channels unless told otherwise.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 6 dim: 4 dim: 5 } } }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4, 5], b: [2, 6, 4, 5]}]
        - [concat, Concat, [a, b], {y: [2, 9, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/layout/concat-negative-axis
    why: Concat takes a negative axis.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 3 dim: 4 dim: 1 } } }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y"
              concat_param { axis: -1 } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4, 5], b: [2, 3, 4, 1]}]
        - [concat, Concat, [a, b], {y: [2, 3, 4, 6]}]
    recorded: [caffe-1.0]

  - id: nets/layout/concat-axis-out-of-range
    why: Concat does not stack along a new axis.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "concat" type: "Concat" bottom: "x" bottom: "x" top: "y"
              concat_param { axis: 2 } }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/layout/concat-dim
    why: The older concat_dim works, even when it is 0.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 5 dim: 3 } } }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y"
              concat_param { concat_dim: 0 } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3], b: [5, 3]}]
        - [concat, Concat, [a, b], {y: [7, 3]}]
    recorded: [caffe-1.0]

  - id: nets/layout/concat-one-bottom
    why: Concat accepts a single bottom.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "concat" type: "Concat" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [concat, Concat, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/layout/concat-both-fields
    why: axis and concat_dim exclude each other, even when they agree.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 } } }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y"
              concat_param { axis: 1 concat_dim: 1 } }
    expect: {rejected: it has both axis and concat_dim}
    recorded: [caffe-1.0]

  - id: nets/layout/concat-other-size
    why: The other axes must agree, and 1 does not stretch.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 3 dim: 1 dim: 5 } } }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ on axis 2}
    recorded: [caffe-1.0]

  - id: nets/layout/concat-other-rank
    why: Trailing axes of size 1 are not dropped for Concat.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 dim: 1 dim: 1 } } }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ in their number of axes}
    recorded: [caffe-1.0]

  - id: nets/layout/concat-after-rounding
    why: Pooling rounds 7 up to 4 and convolution down to 3, so the branches cannot join.
    clauses: [NET-CONCAT, NET-POOL, NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 7 dim: 7 } } }
      layer { name: "pooling" type: "Pooling" bottom: "x" top: "a"
              pooling_param { kernel_size: 2 stride: 2 } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 stride: 2 } }
      layer { name: "concat" type: "Concat" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ on axis 2}
    recorded: [caffe-1.0]

  - id: nets/layout/eltwise
    why: Eltwise takes more than two bottoms, with a coefficient for each.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "c" input_param {
                shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" bottom: "c" top: "y"
              eltwise_param { coeff: [1, -1, 2] } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3], b: [2, 3], c: [2, 3]}]
        - [eltwise, Eltwise, [a, b, c], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/layout/eltwise-one-bottom
    why: Eltwise, unlike Concat, needs two bottoms.
    clauses: [NET-CONCAT, NET-BLOB-COUNT]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "x" top: "y" }
    expect: {rejected: Eltwise takes two bottoms or more}
    recorded: [caffe-1.0]

  - id: nets/layout/eltwise-does-not-broadcast
    why: An axis of size 1 does not stretch in Eltwise.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 3 dim: 4 dim: 5 } shape { dim: 2 dim: 3 dim: 1 dim: 1 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ in shape}
    recorded: [caffe-1.0]

  - id: nets/layout/eltwise-other-rank
    why: Equal counts are not enough for Eltwise.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 2 dim: 3 dim: 1 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the bottoms differ in shape}
    recorded: [caffe-1.0]

  - id: nets/layout/eltwise-one-coefficient
    why: One coefficient does not serve two bottoms.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { coeff: 2 } }
    expect: {rejected: one coeff for two bottoms}
    recorded: [caffe-1.0]

  - id: nets/layout/eltwise-product-coefficients
    why: A product takes no coefficients.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { operation: PROD coeff: [1, 1] } }
    expect: {rejected: a product has coefficients}
    recorded: [caffe-1.0]

  - id: nets/layout/eltwise-max-coefficients
    why: A maximum accepts coefficients, though it never uses them.
    clauses: [NET-CONCAT]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 } shape { dim: 2 } } }
      layer { name: "eltwise" type: "Eltwise" bottom: "a" bottom: "b" top: "y"
              eltwise_param { operation: MAX coeff: [1, 2] } }
    expect:
      layers:
        - [in, Input, [], {a: [2], b: [2]}]
        - [eltwise, Eltwise, [a, b], {y: [2]}]
    recorded: [caffe-1.0]

  - id: nets/layout/slice
    why: With no points, Slice cuts the channels evenly.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b" top: "c" }
    expect:
      layers:
        - [in, Input, [], {x: [4, 6]}]
        - [slice, Slice, [x], {a: [4, 2], b: [4, 2], c: [4, 2]}]
    recorded: [caffe-1.0]

  - id: nets/layout/slice-points
    why: Slice points are positions, and not sizes.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b" top: "c"
              slice_param { slice_point: [1, 4] } }
    expect:
      layers:
        - [in, Input, [], {x: [4, 6]}]
        - [slice, Slice, [x], {a: [4, 1], b: [4, 3], c: [4, 2]}]
    recorded: [caffe-1.0]

  - id: nets/layout/slice-dim
    why: The older slice_dim works, even when it is 0.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b"
              slice_param { slice_dim: 0 } }
    expect:
      layers:
        - [in, Input, [], {x: [4, 6]}]
        - [slice, Slice, [x], {a: [2, 6], b: [2, 6]}]
    recorded: [caffe-1.0]

  - id: nets/layout/slice-one-top
    why: Slice accepts a single top, and a negative axis.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" slice_param { axis: -2 } }
    expect:
      layers:
        - [in, Input, [], {x: [4, 6]}]
        - [slice, Slice, [x], {a: [4, 6]}]
    recorded: [caffe-1.0]

  - id: nets/layout/slice-empty-last-top
    why: The last point may be the end of the axis.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b"
              slice_param { slice_point: 6 } }
    expect:
      layers:
        - [in, Input, [], {x: [4, 6]}]
        - [slice, Slice, [x], {a: [4, 6], b: [4, 0]}]
    recorded: [caffe-1.0]

  - id: nets/layout/slice-uneven
    why: Slice does not leave a short last piece.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b" top: "c" top: "d" }
    expect: {rejected: "4 tops do not divide 6"}
    recorded: [caffe-1.0]

  - id: nets/layout/slice-point-count
    why: There must be one point fewer than tops.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b"
              slice_param { slice_point: [2, 4] } }
    expect: {rejected: two points for two tops}
    recorded: [caffe-1.0]

  - id: nets/layout/slice-point-zero
    why: The first top, unlike the last, cannot be empty.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b"
              slice_param { slice_point: 0 } }
    expect: {rejected: the points must rise from 0}
    recorded: [caffe-1.0]

  - id: nets/layout/slice-falling-points
    why: Points are not sorted.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b" top: "c"
              slice_param { slice_point: [4, 2] } }
    expect: {rejected: the points must rise}
    recorded: [caffe-1.0]

  - id: nets/layout/slice-past-the-end
    why: A point past the end is not clamped.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b"
              slice_param { slice_point: 7 } }
    expect: {rejected: the last top would have a negative size}
    recorded: [caffe-1.0]

  - id: nets/layout/slice-both-fields
    why: axis and slice_dim exclude each other.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 4 dim: 6 } } }
      layer { name: "slice" type: "Slice" bottom: "x" top: "a" top: "b"
              slice_param { axis: 1 slice_dim: 1 } }
    expect: {rejected: it has both axis and slice_dim}
    recorded: [caffe-1.0]

  - id: nets/layout/crop
    why: Crop takes only height and width from its second bottom, unless told otherwise.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 5 dim: 8 dim: 9 } shape { dim: 1 dim: 3 dim: 4 dim: 6 } } }
      layer { name: "crop" type: "Crop" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 5, 8, 9], b: [1, 3, 4, 6]}]
        - [crop, Crop, [a, b], {y: [2, 5, 4, 6]}]
    recorded: [caffe-1.0]

  - id: nets/layout/crop-offsets
    why: Each cropped axis has its own offset, and may reach the very edge.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 5 dim: 8 dim: 9 } shape { dim: 1 dim: 3 dim: 4 dim: 6 } } }
      layer { name: "crop" type: "Crop" bottom: "a" bottom: "b" top: "y"
              crop_param { axis: 1 offset: [2, 4, 3] } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 5, 8, 9], b: [1, 3, 4, 6]}]
        - [crop, Crop, [a, b], {y: [2, 3, 4, 6]}]
    recorded: [caffe-1.0]

  - id: nets/layout/crop-negative-axis
    why: An axis of -1 crops the width alone.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 5 dim: 8 dim: 9 } shape { dim: 1 dim: 3 dim: 4 dim: 6 } } }
      layer { name: "crop" type: "Crop" bottom: "a" bottom: "b" top: "y"
              crop_param { axis: -1 offset: 1 } }
    expect:
      layers:
        - [in, Input, [], {a: [2, 5, 8, 9], b: [1, 3, 4, 6]}]
        - [crop, Crop, [a, b], {y: [2, 5, 8, 6]}]
    recorded: [caffe-1.0]

  - id: nets/layout/crop-past-the-edge
    why: One offset applies to every cropped axis, and must fit each.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 5 dim: 8 dim: 9 } shape { dim: 1 dim: 3 dim: 4 dim: 6 } } }
      layer { name: "crop" type: "Crop" bottom: "a" bottom: "b" top: "y" crop_param { offset: 4 } }
    expect: {rejected: the crop passes the right edge}
    recorded: [caffe-1.0]

  - id: nets/layout/crop-larger-reference
    why: Crop never pads.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 5 dim: 8 dim: 9 } shape { dim: 2 dim: 5 dim: 9 dim: 9 } } }
      layer { name: "crop" type: "Crop" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the second bottom is taller}
    recorded: [caffe-1.0]

  - id: nets/layout/crop-offset-count
    why: Two offsets do not serve three cropped axes.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 2 dim: 5 dim: 8 dim: 9 } shape { dim: 1 dim: 3 dim: 4 dim: 6 } } }
      layer { name: "crop" type: "Crop" bottom: "a" bottom: "b" top: "y"
              crop_param { axis: 1 offset: [0, 0] } }
    expect: {rejected: two offsets for three axes}
    recorded: [caffe-1.0]

  - id: nets/layout/tile
    why: Tile repeats the channels unless told otherwise.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { tiles: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [tile, Tile, [x], {y: [2, 9, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/layout/tile-negative-axis
    why: Tile takes a negative axis.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { axis: -1 tiles: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [tile, Tile, [x], {y: [2, 3, 4, 10]}]
    recorded: [caffe-1.0]

  - id: nets/layout/tile-without-count
    why: tiles has no default.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { axis: 1 } }
    expect: {rejected: tiles is missing}
    recorded: [caffe-1.0]

  - id: nets/layout/tile-zero
    why: Tile cannot make an empty top.
    clauses: [NET-SLICE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "tile" type: "Tile" bottom: "x" top: "y" tile_param { tiles: 0 } }
    expect: {rejected: tiles is 0}
    recorded: [caffe-1.0]

  - id: nets/layout/argmax
    why: Without an axis, ArgMax gives three axes from two.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 6 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 6]}]
        - [argmax, ArgMax, [x], {y: [2, 1, 1]}]
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-of-an-image
    why: Without an axis, ArgMax ranks a whole sample and pads to four axes.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { top_k: 7 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [argmax, ArgMax, [x], {y: [2, 1, 7, 1]}]
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-with-values
    why: Without an axis, out_max_val adds a row of values.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 6 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y"
              argmax_param { top_k: 3 out_max_val: true } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 6]}]
        - [argmax, ArgMax, [x], {y: [2, 2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-axis
    why: With an axis, that axis is kept at size top_k.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { axis: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [argmax, ArgMax, [x], {y: [2, 1, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-axis-with-values
    why: With an axis, out_max_val changes no shape.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y"
              argmax_param { axis: -1 top_k: 2 out_max_val: true } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [argmax, ArgMax, [x], {y: [2, 3, 4, 2]}]
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-axis-out-of-range
    why: ArgMax needs an axis that its bottom has.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { axis: 2 } }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-top-k-too-large
    why: top_k cannot pass the length of the axis.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y"
              argmax_param { axis: 1 top_k: 4 } }
    expect: {rejected: top_k is above the length of the axis}
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-top-k-above-sample
    why: top_k cannot pass the size of a sample.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 6 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { top_k: 7 } }
    expect: {rejected: top_k is above the size of a sample}
    recorded: [caffe-1.0]

  - id: nets/layout/argmax-top-k-zero
    why: ArgMax, unlike Accuracy, refuses a top_k of 0.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "argmax" type: "ArgMax" bottom: "x" top: "y" argmax_param { top_k: 0 } }
    expect: {rejected: top_k is 0}
    recorded: [caffe-1.0]

  - id: nets/layout/reduction
    why: Reduction gives a scalar unless told otherwise.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y" }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [reduction, Reduction, [x], {y: []}]
    recorded: [caffe-1.0]

  - id: nets/layout/reduction-axis
    why: Reduction drops its axis and all after it.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 5 } } }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { axis: -2 operation: MEAN } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 5]}]
        - [reduction, Reduction, [x], {y: [2, 3]}]
    recorded: [caffe-1.0]

  - id: nets/layout/reduction-axis-out-of-range
    why: Reduction cannot start one past the last axis.
    clauses: [NET-REDUCE]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "reduction" type: "Reduction" bottom: "x" top: "y"
              reduction_param { axis: 2 } }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/layout/batch-reindex
    why: The indices set the batch size, which may grow.
    clauses: [NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 dim: 4 } shape { dim: 5 } } }
      layer { name: "batchreindex" type: "BatchReindex" bottom: "a" bottom: "b" top: "y" }
    expect:
      layers:
        - [in, Input, [], {a: [2, 3, 4], b: [5]}]
        - [batchreindex, BatchReindex, [a, b], {y: [5, 3, 4]}]
    recorded: [caffe-1.0]

  - id: nets/layout/batch-reindex-column
    why: The indices must have exactly one axis.
    clauses: [NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 2 dim: 3 } shape { dim: 5 dim: 1 } } }
      layer { name: "batchreindex" type: "BatchReindex" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the indices have two axes}
    recorded: [caffe-1.0]

  - id: nets/layout/filter
    why: Filter keeps the batch at set-up, and has no top for its selector.
    clauses: [NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" top: "keep"
              input_param { shape { dim: 4 dim: 3 } shape { dim: 4 } shape { dim: 4 dim: 1 } } }
      layer { name: "filter" type: "Filter" bottom: "a" bottom: "b" bottom: "keep" top: "c"
              top: "d" }
    expect:
      layers:
        - [in, Input, [], {a: [4, 3], b: [4], keep: [4, 1]}]
        - [filter, Filter, [a, b, keep], {c: [4, 3], d: [4]}]
    recorded: [caffe-1.0]

  - id: nets/layout/filter-wide-selector
    why: A selector has one value for each item.
    clauses: [NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 4 dim: 3 } shape { dim: 4 dim: 2 } } }
      layer { name: "filter" type: "Filter" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the selector has two values for each item}
    recorded: [caffe-1.0]

  - id: nets/layout/filter-other-batch
    why: A selector must be as long as the batch.
    clauses: [NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 4 dim: 3 } shape { dim: 5 } } }
      layer { name: "filter" type: "Filter" bottom: "a" bottom: "b" top: "y" }
    expect: {rejected: the batch sizes differ}
    recorded: [caffe-1.0]

  - id: nets/layout/filter-top-count
    why: Filter has one top fewer than bottoms.
    clauses: [NET-ROUTE]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b"
              input_param { shape { dim: 4 dim: 3 } shape { dim: 4 } } }
      layer { name: "filter" type: "Filter" bottom: "a" bottom: "b" top: "c" top: "d" }
    expect: {rejected: two tops for one filtered bottom}
    recorded: [caffe-1.0]
