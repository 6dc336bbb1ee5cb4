# Each subject has a baseline, and cases that differ from the baseline in one respect.
format: 1
suite: layers
tags: [one-setting]
cases:
  - id: layers/convolution/baseline
    why: Convolution between two layers, as the baseline for its settings.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [2.256942, 1.8468051, 1.0757174, -3.099906, -3.2904124, -1.1170459,
            2.716696, 2.780096, 3.7029097, -5.611563, 0.20876712, -1.9299445]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-stride
    why: >-
      Convolution with `stride: 2`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2.256942, 1.0757174]], [[2.716696, 3.7029097]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/only-pad
    why: >-
      Convolution with `pad: 1`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 5]
          values: [1.0449324, -0.72537327, -2.3685746, -0.73462105, -0.86922026, 2.2175274,
            2.256942, 1.8468051, 1.0757174, 6.129986, 2.2749248, -3.099906, -3.2904124,
            -1.1170459, -3.85987, 1.442879, 6.021678, 2.657743, 2.8194025, 3.1703236,
            0.18922257, -0.7053443, -2.2708898, -1.9616246, -1.4855568, 2.3816369, 2.716696,
            2.780096, 3.7029097, 1.7419357, -1.1113257, -5.611563, 0.20876712, -1.9299445,
            0.3414563, 0.86606497, -0.65068233, -2.1153665, 1.4404235, -1.4882565]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-dilation
    why: >-
      Convolution with `dilation: 2`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 dilation: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[1.7667558, -3.956461]], [[-1.0869017, -5.5946584]]]]}
    recorded: [caffe-1.0]

  - id: layers/convolution/only-equal-lists
    why: Convolution with each size written twice, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 kernel_size: 2 stride: 1 stride: 1
                pad: 1 pad: 1 dilation: 1 dilation: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 5]
          values: [1.0449324, -0.72537327, -2.3685746, -0.73462105, -0.86922026, 2.2175274,
            2.256942, 1.8468051, 1.0757174, 6.129986, 2.2749248, -3.099906, -3.2904124,
            -1.1170459, -3.85987, 1.442879, 6.021678, 2.657743, 2.8194025, 3.1703236,
            0.18922257, -0.7053443, -2.2708898, -1.9616246, -1.4855568, 2.3816369, 2.716696,
            2.780096, 3.7029097, 1.7419357, -1.1113257, -5.611563, 0.20876712, -1.9299445,
            0.3414563, 0.86606497, -0.65068233, -2.1153665, 1.4404235, -1.4882565]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-kernel-list
    why: >-
      Convolution with `kernel_size: 2 kernel_size: 3`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 kernel_size: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 3], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-2.674093, -1.6815443, 1.726981, 4.351774, 6.5293837, 11.206492, -0.19402063,
            -5.895886]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-stride-list
    why: >-
      Convolution with `stride: 1 stride: 2`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 stride: 1 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.256942, 1.0757174, -3.099906, -1.1170459, 2.716696, 3.7029097, -5.611563,
            -1.9299445]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-pad-list
    why: >-
      Convolution with `pad: 1 pad: 0`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 pad: 1 pad: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 3]
          values: [-0.72537327, -2.3685746, -0.73462105, 2.256942, 1.8468051, 1.0757174,
            -3.099906, -3.2904124, -1.1170459, 6.021678, 2.657743, 2.8194025, -0.7053443,
            -2.2708898, -1.9616246, 2.716696, 2.780096, 3.7029097, -5.611563, 0.20876712,
            -1.9299445, -0.65068233, -2.1153665, 1.4404235]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-dilation-list
    why: >-
      Convolution with `dilation: 1 dilation: 2`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 dilation: 1 dilation: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.5884647, 2.5416539, 0.19024158, -6.4641924, 1.5566924, 5.5944448,
            -0.14383721, -4.3190837]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-kernel-pair
    why: >-
      Convolution with no `kernel_size` and `kernel_h: 2` and `kernel_w: 3`, and otherwise as its
      baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_h: 2 kernel_w: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 3], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-2.674093, -1.6815443, 1.726981, 4.351774, 6.5293837, 11.206492, -0.19402063,
            -5.895886]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-stride-pair
    why: >-
      Convolution with `stride_h: 1` and `stride_w: 2`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 stride_h: 1 stride_w: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [2.256942, 1.0757174, -3.099906, -1.1170459, 2.716696, 3.7029097, -5.611563,
            -1.9299445]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-pad-pair
    why: >-
      Convolution with `pad_h: 1` and `pad_w: 0`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 pad_h: 1 pad_w: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 3]
          values: [-0.72537327, -2.3685746, -0.73462105, 2.256942, 1.8468051, 1.0757174,
            -3.099906, -3.2904124, -1.1170459, 6.021678, 2.657743, 2.8194025, -0.7053443,
            -2.2708898, -1.9616246, 2.716696, 2.780096, 3.7029097, -5.611563, 0.20876712,
            -1.9299445, -0.65068233, -2.1153665, 1.4404235]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-pad-w
    why: >-
      Convolution with `pad_w: 1`, and otherwise as its baseline.
    clauses: [LAY-CONV-WINDOW]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 pad_w: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 5]
          values: [2.2175274, 2.256942, 1.8468051, 1.0757174, 6.129986, 2.2749248, -3.099906,
            -3.2904124, -1.1170459, -3.85987, 2.3816369, 2.716696, 2.780096, 3.7029097,
            1.7419357, -1.1113257, -5.611563, 0.20876712, -1.9299445, 0.3414563]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-bias-term
    why: >-
      Convolution with `bias_term: false`, and otherwise as its baseline.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 bias_term: false } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [1.777308, 1.367171, 0.5960835, -3.5795398, -3.7700462, -1.5966799,
            2.8240685, 2.8874686, 3.8102822, -5.5041904, 0.3161397, -1.822572]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-group
    why: >-
      Convolution with `group: 2`, and otherwise as its baseline.
    clauses: [LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 3 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 group: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 4, 3, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [1.3170435, 1.9883168, -2.799698, 5.075523, 4.615883, -1.2849035, 2.518825,
            -0.44782484]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-depthwise
    why: Convolution with a group for each channel, and otherwise as its baseline.
    clauses: [LAY-CONV-GROUP]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 group: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 1, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [0.9043009, -0.6075828, -1.359967, 1.6745114, 1.8838506, 0.62325346,
            2.2452686, 3.3470156, 3.328312, -3.8817897, -4.2816358, -0.847672]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-force-nd
    why: >-
      Convolution with `force_nd_im2col: true`, and otherwise as its baseline.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 force_nd_im2col: true } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [2.256942, 1.8468051, 1.0757174, -3.099906, -3.2904124, -1.1170459,
            2.716696, 2.780096, 3.7029097, -5.611563, 0.20876712, -1.9299445]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-kernel-one
    why: >-
      Convolution with `kernel_size: 1`, and otherwise as its baseline.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 1, 1], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 4]
          values: [1.1771319, 1.1557747, 0.36781096, 0.23628843, 2.1673136, 2.2763882,
            1.5295141, 2.9893274, 0.11604977, -0.7427952, 1.6366684, -0.23283362, 0.89684033,
            -0.35131943, -0.71118987, 3.265079, 0.19931012, -2.2532575, -1.8859944, -1.6697619,
            4.592375, 2.3186765, 1.32899, 2.8578677]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-three-axes
    why: Convolution on three axes, and otherwise as its baseline.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3]
          values: [0.9043009, -0.6075828, -1.359967, -0.29550886, 0.87524855, 1.5830947]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-batch
    why: Convolution on a batch of two, and otherwise as its baseline.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [2, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 3]
          values: [2.256942, 1.8468051, 1.0757174, -3.099906, -3.2904124, -1.1170459,
            2.716696, 2.780096, 3.7029097, -5.611563, 0.20876712, -1.9299445, 0.9567907,
            -0.67098, -2.5894268, 5.868675, 4.8848124, 2.109622, 2.031467, 1.395688, 1.6034966,
            9.765665, 4.6328983, -4.42458]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/baseline
    why: Deconvolution between two layers, as the baseline for its settings.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 3]
          values: [1.4246318, 0.9014386, 2.9069366, -0.058238983, 2.7170596, -1.8105495,
            -0.8336921, -3.5135226, 1.702239, 0.22656608, 1.1547664, 0.22419298, 0.9123001,
            3.565641, 2.8715837, 7.297014, 3.3621726, 1.044759]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-stride
    why: >-
      Deconvolution with `stride: 2`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 4]
          values: [1.4246318, 1.6560926, 0.72498, 2.9069366, 1.2391379, 1.3769126, 0.2201935,
            -1.6241097, 0.18225718, 4.0055614, 1.5532941, 1.2931943, -0.8336921, -3.7332006,
            1.699312, 1.702239, 0.22656608, 0.80765176, 1.2397422, 0.22419298, 1.0042789,
            0.51298773, 4.71463, 2.7827501, 0.8006487, -0.2926427, 1.3085482, 0.98146105,
            7.297014, 3.6266363, 0.6281638, 1.044759]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-pad
    why: >-
      Deconvolution with `pad: 1`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 pad: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2.7170596]], [[3.565641]]]]}
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-dilation
    why: >-
      Deconvolution with `dilation: 2`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 dilation: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4, 4]
          values: [1.4246318, 0.72498, 1.6560926, 2.9069366, 0.18225718, 1.5532941, 4.0055614,
            1.2931943, 1.2391379, 0.2201935, 1.3769126, -1.6241097, -0.8336921, 1.699312,
            -3.7332006, 1.702239, 0.22656608, 1.2397422, 0.80765176, 0.22419298, 0.8006487,
            1.3085482, -0.2926427, 0.98146105, 1.0042789, 4.71463, 0.51298773, 2.7827501,
            7.297014, 0.6281638, 3.6266363, 1.044759]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-equal-lists
    why: Deconvolution with each size written twice, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 kernel_size: 2 stride: 1 stride: 1
                pad: 1 pad: 1 dilation: 1 dilation: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs: {y: [[[[2.7170596]], [[3.565641]]]]}
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-kernel-list
    why: >-
      Deconvolution with `kernel_size: 2 kernel_size: 3`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 kernel_size: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 3], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 4]
          values: [1.0253001, 2.9194398, 1.5827782, 2.3410306, 2.0677204, 2.9777105, 2.0416083,
            1.2520627, 1.1105856, 1.6458465, 0.7447355, 1.571547, 1.7153398, 1.4124157,
            1.0130978, -1.0166025, 2.158326, 2.837007, -4.2756677, 0.96739995, 4.6152687,
            -1.3243101, 0.34884667, 1.354698]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-stride-list
    why: >-
      Deconvolution with `stride: 1 stride: 2`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 stride: 1 stride: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 4]
          values: [1.4246318, 1.6560926, 0.72498, 2.9069366, -0.058238983, 3.90284, 0.29385352,
            -1.8105495, -0.8336921, -3.7332006, 1.699312, 1.702239, 0.22656608, 0.80765176,
            1.2397422, 0.22419298, 0.9123001, -0.67228246, 5.1305504, 2.8715837, 7.297014,
            3.6266363, 0.6281638, 1.044759]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-pad-list
    why: >-
      Deconvolution with `pad: 1 pad: 0`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 pad: 1 pad: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 3]
          values: [-0.058238983, 2.7170596, -1.8105495, 0.9123001, 3.565641, 2.8715837]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-dilation-list
    why: >-
      Deconvolution with `dilation: 1 dilation: 2`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 dilation: 1 dilation: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 4]
          values: [1.4246318, 0.72498, 1.6560926, 2.9069366, -0.058238983, 0.29385352,
            3.90284, -1.8105495, -0.8336921, 1.699312, -3.7332006, 1.702239, 0.22656608,
            1.2397422, 0.80765176, 0.22419298, 0.9123001, 5.1305504, -0.67228246, 2.8715837,
            7.297014, 0.6281638, 3.6266363, 1.044759]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-kernel-pair
    why: >-
      Deconvolution with no `kernel_size` and `kernel_h: 2` and `kernel_w: 3`, and otherwise as its
      baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_h: 2 kernel_w: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 3], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 4]
          values: [1.0253001, 2.9194398, 1.5827782, 2.3410306, 2.0677204, 2.9777105, 2.0416083,
            1.2520627, 1.1105856, 1.6458465, 0.7447355, 1.571547, 1.7153398, 1.4124157,
            1.0130978, -1.0166025, 2.158326, 2.837007, -4.2756677, 0.96739995, 4.6152687,
            -1.3243101, 0.34884667, 1.354698]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-stride-pair
    why: >-
      Deconvolution with `stride_h: 1` and `stride_w: 2`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 stride_h: 1 stride_w: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 4]
          values: [1.4246318, 1.6560926, 0.72498, 2.9069366, -0.058238983, 3.90284, 0.29385352,
            -1.8105495, -0.8336921, -3.7332006, 1.699312, 1.702239, 0.22656608, 0.80765176,
            1.2397422, 0.22419298, 0.9123001, -0.67228246, 5.1305504, 2.8715837, 7.297014,
            3.6266363, 0.6281638, 1.044759]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-pad-pair
    why: >-
      Deconvolution with `pad_h: 1` and `pad_w: 0`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 pad_h: 1 pad_w: 0 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 3]
          values: [-0.058238983, 2.7170596, -1.8105495, 0.9123001, 3.565641, 2.8715837]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-bias-term
    why: >-
      Deconvolution with `bias_term: false`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 bias_term: false } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 3]
          values: [0.9449977, 0.42180455, 2.4273026, -0.537873, 2.2374253, -2.2901835,
            -1.3133261, -3.9931564, 1.222605, 0.33393866, 1.262139, 0.33156556, 1.0196726,
            3.6730134, 2.9789562, 7.404387, 3.4695451, 1.1521316]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-group
    why: >-
      Deconvolution with `group: 2`, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 group: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [4, 1, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 4, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 3]
          values: [1.6373098, 0.09698391, 1.9696376, -1.9753218, 3.2005467, -0.31795192,
            2.3969464, -1.0555699, 1.8404204, 0.875204, 0.40587604, 1.3564459, 0.4641332,
            -0.41927505, -0.17861676, 0.5027423, -1.5057361, -2.0587702]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-depthwise
    why: Deconvolution with a group for each channel, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 group: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 1, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 3]
          values: [1.3590436, 1.3030517, 2.4718335, 0.34165227, 2.004015, -0.32058394,
            -0.53468156, -1.3018055, 1.8363231, 1.1708937, -0.31344032, 0.39043152, -1.4243464,
            2.0891595, 0.8952595, 3.8242557, 1.1388628, 0.8967247]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-batch
    why: Deconvolution on a batch of two, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 2 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [2, 2, 2, 2], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [2, 2, 3, 3]
          values: [1.4246318, 0.9014386, 2.9069366, -0.058238983, 2.7170596, -1.8105495,
            -0.8336921, -3.5135226, 1.702239, 0.22656608, 1.1547664, 0.22419298, 0.9123001,
            3.565641, 2.8715837, 7.297014, 3.3621726, 1.044759, 1.9212584, -0.02886188,
            2.7162547, 2.6816673, 1.5433095, -0.70539427, 1.9403256, 2.2793498, 2.7392762,
            1.6936727, 0.04875344, 0.308258, -1.0064359, 0.752359, 1.2066805, -0.31793642,
            -1.1774142, -1.4272614]
    recorded: [caffe-1.0]

  - id: layers/deconvolution/only-three-axes
    why: Deconvolution on three axes, and otherwise as its baseline.
    clauses: [LAY-DECONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Deconvolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 4]
          values: [1.636838, 1.6876061, 0.4124447, 2.8788352, 0.1756925, -1.028085, -0.6647583,
            -2.080072]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-one-row
    why: Convolution with a kernel of one row, as in Inception.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_h: 1 kernel_w: 3 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 1, 3], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 2]
          values: [0.59795034, 3.9366283, -1.82511, -1.234904, 8.345177, 3.5330803, 1.1729395,
            4.987218, -1.0032959, 1.1188902, -0.97145665, 4.536873]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-one-column
    why: Convolution with a kernel of one column, as in Inception.
    clauses: [LAY-CONV]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 4 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_h: 3 kernel_w: 1 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 3, 1], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 4], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 4]
          values: [2.443748, -0.12934065, 2.0707688, 2.1583736, 3.9854817, 4.7358737,
            4.505671, 1.6755611]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-four-spatial-axes
    why: Convolution over four spatial axes, and otherwise as its baseline.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: [2, 2, 2, 2] } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 2, 3, 2, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 1, 2, 1, 2]
          values: [-9.166894, 4.7966413, -5.4127326, 6.20507, -11.911463, 5.0758605, 7.6338477,
            -6.3445673]
    recorded: [caffe-1.0]

  - id: layers/convolution/only-one-size-for-three-axes
    why: One `kernel_size` serves all three spatial axes.
    clauses: [LAY-CONV-AXES]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 dim: 3 }
      layer { name: "before" type: "Power" bottom: "x" top: "a" power_param { scale: 2 } }
      layer { name: "layer" type: "Convolution" bottom: "a" top: "b"
              convolution_param { num_output: 2 kernel_size: 2 } }
      layer { name: "after" type: "Power" bottom: "b" top: "y" power_param { shift: 1 } }
    weights:
      layer:
        - {shape: [2, 2, 2, 2, 2], uniform: [-1, 1], seed: 5}
        - {shape: [2], uniform: [-1, 1], seed: 6}
    inputs: {x: {shape: [1, 2, 3, 2, 3], uniform: [-2, 2], seed: 1}}
    outputs: [y]
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 1, 2]
          values: [1.4801283, -0.46130347, -1.8183427, -1.5002308, -6.2781334, -0.3967744,
            10.151308, -1.4583256]
    recorded: [caffe-1.0]
