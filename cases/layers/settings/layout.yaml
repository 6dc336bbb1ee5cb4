# Each subject has a baseline, and cases that differ from the baseline in one respect.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/concat/baseline
    why: Concat between two layers, as the baseline for its settings.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 2.0324926, 3.4662542, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-axis-0
    why: >-
      Concat with `axis: 0`, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b"
              concat_param { axis: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 1, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 2.0324926, 3.4662542, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-axis-2
    why: >-
      Concat with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b"
              concat_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 2.0324926, 3.4662542, 4.768022, 0.5548737, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-axis-3
    why: >-
      Concat with `axis: 3`, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b"
              concat_param { axis: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 4]
          values: [1.5324926, 2.9662542, 2.0324926, 3.4662542, 4.768022, 0.5548737, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-negative-axis
    why: >-
      Concat with `axis: -1`, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b"
              concat_param { axis: -1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 4]
          values: [1.5324926, 2.9662542, 2.0324926, 3.4662542, 4.768022, 0.5548737, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-concat-dim
    why: >-
      Concat with `concat_dim: 2`, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b"
              concat_param { concat_dim: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 2.0324926, 3.4662542, 4.768022, 0.5548737, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-concat-dim-one
    why: >-
      Concat with `concat_dim: 1`, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b"
              concat_param { concat_dim: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 2.0324926, 3.4662542, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-three
    why: Concat with three bottoms, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "other2" type: "Power" bottom: "a" top: "f" power_param { shift: 1.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" bottom: "f" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 6, 1, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 2.0324926, 3.4662542, 5.268022,
            1.0548737, 3.0324926, 4.466254, 6.268022, 2.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-one
    why: Concat with one bottom, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Concat" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.5324926, 2.9662542]], [[4.768022, 0.5548737]]]]}
    recorded: [caffe-1.0]

  - id: layers/concat/only-three-axes
    why: Concat on the last of three axes, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b"
              concat_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4]
          values: [1.5324926, 2.9662542, 2.0324926, 3.4662542, 4.768022, 0.5548737, 5.268022,
            1.0548737]
    recorded: [caffe-1.0]

  - id: layers/concat/only-two-axes
    why: Concat on two axes, and otherwise as its baseline.
    clauses: [LAY-CONCAT]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Power" bottom: "a" top: "e" power_param { shift: 0.5 } }
      layer { name: "layer" type: "Concat" bottom: "a" bottom: "e" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.5324926, 2.9662542, 4.768022, 0.5548737, 2.0324926, 3.4662542, 5.268022,
            1.0548737]
          - [0.5541176, 3.1031551, 4.0187893, 1.1845374, 1.0541177, 3.6031551, 4.5187893,
            1.6845374]
    recorded: [caffe-1.0]

  - id: layers/slice/baseline
    why: Slice between two layers, as the baseline for its settings.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c"
              slice_param { slice_point: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[1.5324926, 2.9662542], [4.768022, 0.5548737]]]]
        z: [[[[0.5541176, 3.1031551], [4.0187893, 1.1845374]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-even
    why: Slice with no `slice_point`, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[1.5324926, 2.9662542], [4.768022, 0.5548737]]]]
        z: [[[[0.5541176, 3.1031551], [4.0187893, 1.1845374]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-axis-0
    why: >-
      Slice with `axis: 0`, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 1 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c"
              slice_param { slice_point: 1 axis: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 1], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[1.5324926], [2.9662542]], [[4.768022], [0.5548737]]]]
        z: [[[[0.5541176], [3.1031551]], [[4.0187893], [1.1845374]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-axis-2
    why: >-
      Slice with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c"
              slice_param { slice_point: 1 axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[1.5324926, 2.9662542]], [[0.5541176, 3.1031551]]]]
        z: [[[[4.768022, 0.5548737]], [[4.0187893, 1.1845374]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-negative-axis
    why: >-
      Slice with `axis: -1`, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c"
              slice_param { slice_point: 1 axis: -1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[1.5324926], [4.768022]], [[0.5541176], [4.0187893]]]]
        z: [[[[2.9662542], [0.5548737]], [[3.1031551], [1.1845374]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-slice-dim
    why: >-
      Slice with `slice_dim: 2`, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c"
              slice_param { slice_point: 1 slice_dim: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[1.5324926, 2.9662542]], [[0.5541176, 3.1031551]]]]
        z: [[[[4.768022, 0.5548737]], [[4.0187893, 1.1845374]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-three
    why: >-
      Slice with `slice_point: 1 slice_point: 2`, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c" top: "d"
              slice_param { slice_point: 1 slice_point: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
      layer { name: "after3" type: "Power" bottom: "d" top: "u" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z, u]
    expect:
      blobs:
        y: [[[[1.5324926, 2.9662542]]]]
        z: [[[[4.768022, 0.5548737]]]]
        u: [[[[0.5541176, 3.1031551]], [[4.0187893, 1.1845374]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-even-last
    why: Slice with no `slice_point` as the last layer, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "y" top: "z" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[0.5324926, 1.9662541], [3.768022, -0.44512627]]]]
        z: [[[[-0.44588238, 2.1031551], [3.0187895, 0.18453744]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-last
    why: Slice as the last layer, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "y" top: "z"
              slice_param { slice_point: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[[[0.5324926, 1.9662541], [3.768022, -0.44512627]]]]
        z: [[[[-0.44588238, 2.1031551], [3.0187895, 0.18453744]]]]
    recorded: [caffe-1.0]

  - id: layers/slice/only-two-axes
    why: Slice on two axes, and otherwise as its baseline.
    clauses: [LAY-SLICE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Slice" bottom: "a" top: "b" top: "c"
              slice_param { slice_point: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y: [[1.5324926], [0.5541176]]
        z: [[2.9662542, 4.768022, 0.5548737], [3.1031551, 4.0187893, 1.1845374]]
    recorded: [caffe-1.0]

  - id: layers/split/baseline
    why: Split between two layers, as the baseline for its settings.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Split" bottom: "a" top: "b" top: "c" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
      layer { name: "after2" type: "Power" bottom: "c" top: "z" power_param { shift: 2 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374]
        z:
          shape: [1, 2, 2, 2]
          values: [2.5324926, 3.9662542, 5.768022, 1.5548737, 1.5541177, 4.103155, 5.0187893,
            2.1845374]
    recorded: [caffe-1.0]

  - id: layers/split/only-one-top
    why: Split with one top, and otherwise as its baseline.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Split" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374]
    recorded: [caffe-1.0]

  - id: layers/split/only-last
    why: Split as the last layer, and otherwise as its baseline.
    clauses: [LAY-SHARING]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Split" bottom: "a" top: "y" top: "z" }
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y, z]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5324926, 1.9662541, 3.768022, -0.44512627, -0.44588238, 2.1031551,
            3.0187895, 0.18453744]
        z:
          shape: [1, 2, 2, 2]
          values: [0.5324926, 1.9662541, 3.768022, -0.44512627, -0.44588238, 2.1031551,
            3.0187895, 0.18453744]
    recorded: [caffe-1.0]

  - id: layers/crop/baseline
    why: Crop between two layers, as the baseline for its settings.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b"
              crop_param { axis: 2 offset: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 0.5548737, 0.5541176, 3.3519728, 0.23313737,
            0.63950324, 1.2406319]
    recorded: [caffe-1.0]

  - id: layers/crop/only-default-axis
    why: Crop with no `axis`, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b" crop_param { offset: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 0.5548737, 0.5541176, 3.3519728, 0.23313737,
            0.63950324, 1.2406319]
    recorded: [caffe-1.0]

  - id: layers/crop/only-default-offset
    why: Crop with no `offset`, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b" crop_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 0.5548737, 0.5541176, 3.3519728, 0.23313737,
            0.63950324, 1.2406319]
    recorded: [caffe-1.0]

  - id: layers/crop/only-offset
    why: >-
      Crop with `offset: 1`, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b"
              crop_param { axis: 2 offset: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5541176, 3.1031551, 1.1845374, -0.7159306, 1.2406319, 0.48772317,
            2.1626773, 3.5228047]
    recorded: [caffe-1.0]

  - id: layers/crop/only-offset-list
    why: >-
      Crop with `offset: 1 offset: 0`, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b"
              crop_param { axis: 2 offset: 1 offset: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5548737, 0.5541176, 4.0187893, 1.1845374, 0.63950324, 1.2406319,
            -1.6637201, 2.1626773]
    recorded: [caffe-1.0]

  - id: layers/crop/only-axis-1
    why: >-
      Crop with `axis: 1`, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b"
              crop_param { axis: 1 offset: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 0.5548737, 0.5541176, 3.3519728, 0.23313737,
            0.63950324, 1.2406319]
    recorded: [caffe-1.0]

  - id: layers/crop/only-negative-axis
    why: >-
      Crop with `axis: -2`, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b"
              crop_param { axis: -2 offset: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 0.5548737, 0.5541176, 3.3519728, 0.23313737,
            0.63950324, 1.2406319]
    recorded: [caffe-1.0]

  - id: layers/crop/only-other-channels
    why: Crop to a blob with fewer channels, as in FCN, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "pool" type: "Pooling" bottom: "a" top: "p"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "other" type: "Slice" bottom: "p" top: "e" top: "rest"
              slice_param { slice_point: 1 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "b"
              crop_param { axis: 2 offset: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.5324926, 2.9662542, 0.5548737, 0.5541176, 3.3519728, 0.23313737,
            0.63950324, 1.2406319]
    recorded: [caffe-1.0]

  - id: layers/crop/only-last
    why: Crop as the last layer, and otherwise as its baseline.
    clauses: [LAY-CROP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "other" type: "Pooling" bottom: "a" top: "e"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "layer" type: "Crop" bottom: "a" bottom: "e" top: "y"
              crop_param { axis: 2 offset: 0 } }
    inputs: {x: {shape: [1, 2, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.5324926, 1.9662541, -0.44512627, -0.44588238, 2.3519728, -0.76686263,
            -0.36049673, 0.24063198]
    recorded: [caffe-1.0]

  - id: layers/flatten/baseline
    why: Flatten between two layers, as the baseline for its settings.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Flatten" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/flatten/only-axis
    why: >-
      Flatten with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Flatten" bottom: "a" top: "b" flatten_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 6]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/flatten/only-end-axis
    why: >-
      Flatten with `end_axis: 2`, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Flatten" bottom: "a" top: "b" flatten_param { end_axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 6, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/flatten/only-three-axes
    why: Flatten on three axes, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Flatten" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551]]}
    recorded: [caffe-1.0]

  - id: layers/flatten/only-last
    why: Flatten as the last layer, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Flatten" bottom: "a" top: "y" }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [0.5324926, 1.9662541, 3.768022, -0.44512627, -0.44588238, 2.1031551, 3.0187895,
            0.18453744, -1.7159306, 2.3519728, -0.76686263, 0.8433629]
    recorded: [caffe-1.0]

  - id: layers/flatten/only-batch
    why: Flatten on a batch of two, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Flatten" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
          - [0.63950324, 1.2406319, 0.48772317, -1.6637201, 2.1626773, 3.5228047, 2.4536397,
            4.0745964, -2.4723184, -2.3486829, 0.9670396, -2.0151289]
    recorded: [caffe-1.0]

  - id: layers/reshape/baseline
    why: Reshape between two layers, as the baseline for its settings.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-copy
    why: >-
      Reshape with `shape { dim: 0 dim: 3 dim: 2 dim: 2 }`, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 0 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-infer
    why: >-
      Reshape with `shape { dim: 1 dim: -1 dim: 2 dim: 2 }`, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 1 dim: -1 dim: 2 dim: 2 } } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-to-three-axes
    why: >-
      Reshape with `shape { dim: 0 dim: -1 dim: 2 }`, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 0 dim: -1 dim: 2 } } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 6, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-to-two-axes
    why: >-
      Reshape with `shape { dim: 0 dim: -1 }`, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 0 dim: -1 } } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          - [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-from-two-axes
    why: Reshape from two axes, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 12 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 1 dim: 3 dim: 2 dim: 2 } } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 12], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-axis
    why: >-
      Reshape with `shape { dim: 3 dim: 2 dim: 2 }` and `axis: 1`, and otherwise as its baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 3 dim: 2 dim: 2 } axis: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/reshape/only-num-axes
    why: >-
      Reshape with `shape { dim: 1 dim: 3 dim: 2 }` and `num_axes: 3`, and otherwise as its
      baseline.
    clauses: [LAY-RESHAPE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reshape" bottom: "a" top: "b"
              reshape_param { shape { dim: 1 dim: 3 dim: 2 } num_axes: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 3, 2, 2]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 0.5541176, 3.1031551, 4.0187893,
            1.1845374, -0.7159306, 3.3519728, 0.23313737, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/tile/baseline
    why: Tile between two layers, as the baseline for its settings.
    clauses: [LAY-TILE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 1 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Tile" bottom: "a" top: "b" tile_param { tiles: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 1], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 4, 2, 1]
          values: [1.5324926, 2.9662542, 4.768022, 0.5548737, 1.5324926, 2.9662542, 4.768022,
            0.5548737]
    recorded: [caffe-1.0]

  - id: layers/tile/only-axis
    why: >-
      Tile with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-TILE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 1 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Tile" bottom: "a" top: "b" tile_param { tiles: 2 axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 2, 2, 1], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 1]
          values: [1.5324926, 2.9662542, 1.5324926, 2.9662542, 4.768022, 0.5548737, 4.768022,
            0.5548737]
    recorded: [caffe-1.0]

  - id: layers/reduction/baseline
    why: Reduction between two layers, as the baseline for its settings.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reduction" bottom: "a" top: "b" reduction_param { axis: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [11.682242, -1.5833192]}
    recorded: [caffe-1.0]

  - id: layers/reduction/only-mean
    why: >-
      Reduction with `operation: MEAN`, and otherwise as its baseline.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reduction" bottom: "a" top: "b"
              reduction_param { axis: 1 operation: MEAN } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [2.3352804, 0.6770851]}
    recorded: [caffe-1.0]

  - id: layers/reduction/only-asum
    why: >-
      Reduction with `operation: ASUM`, and otherwise as its baseline.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reduction" bottom: "a" top: "b"
              reduction_param { axis: 1 operation: ASUM } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [13.46426, 10.455255]}
    recorded: [caffe-1.0]

  - id: layers/reduction/only-sumsq
    why: >-
      Reduction with `operation: SUMSQ`, and otherwise as its baseline.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reduction" bottom: "a" top: "b"
              reduction_param { axis: 1 operation: SUMSQ } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [33.31505, 18.321228]}
    recorded: [caffe-1.0]

  - id: layers/reduction/only-coeff
    why: >-
      Reduction with `coeff: 0.5`, and otherwise as its baseline.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reduction" bottom: "a" top: "b"
              reduction_param { axis: 1 coeff: 0.5 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [6.341121, -0.2916596]}
    recorded: [caffe-1.0]

  - id: layers/reduction/only-axis-2
    why: >-
      Reduction with `axis: 2`, and otherwise as its baseline.
    clauses: [LAY-REDUCTION]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Reduction" bottom: "a" top: "b" reduction_param { axis: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[6.8216424, 5.8605995], [1.7125425, -2.2958617]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/baseline
    why: ArgMax between two layers, as the baseline for its settings.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ArgMax" bottom: "a" top: "b" argmax_param { axis: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1, 3], [1, 3]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/only-top-k
    why: >-
      ArgMax with `top_k: 2`, and otherwise as its baseline.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ArgMax" bottom: "a" top: "b" argmax_param { axis: 1 top_k: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1, 3], [1, 3]], [[2, 2], [2, 2]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/only-out-max-val
    why: >-
      ArgMax with `out_max_val: true`, and otherwise as its baseline.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ArgMax" bottom: "a" top: "b"
              argmax_param { axis: 1 out_max_val: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.5324926, 3.3519728], [4.768022, 1.8433629]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/only-no-axis
    why: ArgMax with no `axis`, and otherwise as its baseline.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ArgMax" bottom: "a" top: "b" }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[3]]]]}
    recorded: [caffe-1.0]

  - id: layers/argmax/only-last
    why: ArgMax as the last layer, and otherwise as its baseline.
    clauses: [LAY-ARGMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "ArgMax" bottom: "a" top: "y" argmax_param { axis: 1 } }
    inputs: {x: {shape: [1, 3, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[0, 2], [0, 2]]]]}
    recorded: [caffe-1.0]
