# Each subject has a baseline, and cases that differ from the baseline in one respect.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/pooling-max/baseline
    why: Max pooling between two layers, as the baseline for its settings.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[3.1031551, 4.768022], [3.3519728, 1.8433629]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-stride
    why: Max pooling with no `stride`, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 3]
          values: [3.1031551, 4.768022, 4.768022, 3.3519728, 4.0187893, 4.0187893, 3.3519728,
            3.3519728, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-pad
    why: >-
      Max pooling with `pad: 1`, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 3]
          values: [1.5324926, 4.768022, 0.5548737, 0.5541176, 4.0187893, 1.8433629, 0.63950324,
            1.2406319, -1.6637201]
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-global
    why: >-
      Max pooling with no `kernel_size` and no `stride` and `global_pooling: true`, and otherwise as
      its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX global_pooling: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[4.768022]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-kernel-pair
    why: >-
      Max pooling with no `kernel_size` and `kernel_h: 2` and `kernel_w: 4`, and otherwise as its
      baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX stride: 2 kernel_h: 2 kernel_w: 4 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[4.768022], [3.3519728]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-stride-pair
    why: >-
      Max pooling with no `stride` and `stride_h: 2` and `stride_w: 1`, and otherwise as its
      baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 2 stride_h: 2 stride_w: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 2, 3]
          values: [3.1031551, 4.768022, 4.768022, 3.3519728, 3.3519728, 1.8433629]
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-pad-pair
    why: >-
      Max pooling with `pad_h: 1` and `pad_w: 0`, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 pad_h: 1 pad_w: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 2]
          values: [2.9662542, 4.768022, 3.3519728, 4.0187893, 1.2406319, 0.48772317]
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-overhang
    why: Max pooling whose last window overhangs the edge, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 3 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[4.768022, 4.768022], [3.3519728, 1.8433629]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-padded-overhang
    why: Max pooling whose last window overhangs the padding, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 3 stride: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 3]
          values: [3.1031551, 4.768022, 1.1845374, 3.3519728, 4.0187893, 1.8433629, 1.2406319,
            1.2406319, -1.6637201]
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-pair-overhang
    why: >-
      Max pooling with `kernel_h` and `kernel_w` and an overhanging window, and otherwise as its
      baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX stride: 2 kernel_h: 3 kernel_w: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[4.768022, 4.768022], [3.3519728, 1.8433629]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-dropped
    why: Max pooling whose last window would start in the padding, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.5324926, 4.768022], [4.0187893, 3.1031551]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-whole-input
    why: Max pooling with a kernel as large as its input, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 4 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[4.768022]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-pool
    why: Max pooling with no `pool`, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { kernel_size: 2 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[3.1031551, 4.768022], [3.3519728, 1.8433629]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-max/only-batch
    why: Max pooling on a batch of two, and otherwise as its baseline.
    clauses: [LAY-POOL-MAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: MAX kernel_size: 2 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 1, 2, 2]
          values: [3.1031551, 4.768022, 3.3519728, 1.8433629, 3.5228047, 4.0745964, 4.981983,
            2.7101665]
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/baseline
    why: Average pooling between two layers, as the baseline for its settings.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 2 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2.0390048, 2.6315556], [1.1290444, 0.22512585]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-stride
    why: Average pooling with no `stride`, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 3]
          values: [2.0390048, 3.7140553, 2.6315556, 1.5733287, 2.6767635, 1.8199568, 1.1290444,
            1.3283663, 0.22512585]
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-pad
    why: >-
      Average pooling with `pad: 1`, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 2 stride: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 3]
          values: [1.1331232, 2.433569, 0.8887184, 0.45954674, 2.6767635, 1.256975, 0.9098758,
            0.9320888, 0.33406997]
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-global
    why: >-
      Average pooling with no `kernel_size` and no `stride` and `global_pooling: true`, and
      otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE global_pooling: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.5061827]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-kernel-pair
    why: >-
      Average pooling with no `kernel_size` and `kernel_h: 2` and `kernel_w: 4`, and otherwise as
      its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE stride: 2 kernel_h: 2 kernel_w: 4 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2.3352804], [0.6770851]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-stride-pair
    why: >-
      Average pooling with no `stride` and `stride_h: 2` and `stride_w: 1`, and otherwise as its
      baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 2 stride_h: 2 stride_w: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 2, 3]
          values: [2.0390048, 3.7140553, 2.6315556, 1.1290444, 1.3283663, 0.22512585]
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-pad-pair
    why: >-
      Average pooling with `pad_h: 1` and `pad_w: 0`, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 2 stride: 2 pad_h: 1 pad_w: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 2]
          values: [1.6246867, 1.830724, 1.5733287, 1.8199568, 0.9700338, 0.20600075]
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-overhang
    why: Average pooling whose last window overhangs the edge, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 3 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2.2013345, 2.1004539], [0.8728397, 0.22512585]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-padded-overhang
    why: Average pooling whose last window overhangs the padding, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 3 stride: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 3]
          values: [1.46178, 2.1772923, 0.95656854, 1.2414944, 1.5332878, 0.72736335, 0.98002255,
            0.51077247, 0.33406997]
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-pair-overhang
    why: >-
      Average pooling with `kernel_h` and `kernel_w` and an overhanging window, and otherwise as its
      baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE stride: 2 kernel_h: 3 kernel_w: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2.2013345, 2.1004539], [0.8728397, 0.22512585]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-dropped
    why: >-
      Average pooling whose last window would start in the padding, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 2 stride: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.1331232, 2.433569], [1.6434158, 1.03147]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-whole-input
    why: Average pooling with a kernel as large as its input, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 4 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.5061827]]]]}
    recorded: [caffe-1.0]

  - id: layers/pooling-ave/only-batch
    why: Average pooling on a batch of two, and otherwise as its baseline.
    clauses: [LAY-POOL-AVE]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Pooling" bottom: "a" top: "b"
              pooling_param { pool: AVE kernel_size: 2 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [2, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 1, 2, 2]
          values: [2.0390048, 2.6315556, 1.1290444, 0.22512585, 0.21612018, 1.3700368,
            -0.24738264, 1.827476]
    recorded: [caffe-1.0]

  - id: layers/spp/baseline
    why: SPP between two layers, as the baseline for its settings.
    clauses: [LAY-SPP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "SPP" bottom: "a" top: "b" spp_param { pyramid_height: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[4.768022, 3.1031551, 4.768022, 3.3519728, 1.8433629]]}
    recorded: [caffe-1.0]

  - id: layers/spp/only-pool
    why: >-
      SPP with `pool: AVE`, and otherwise as its baseline.
    clauses: [LAY-SPP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "SPP" bottom: "a" top: "b"
              spp_param { pyramid_height: 2 pool: AVE } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    inputs: {x: {shape: [1, 1, 4, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[1.5061827, 2.0390048, 2.6315556, 1.1290444, 0.22512585]]}
    recorded: [caffe-1.0]
