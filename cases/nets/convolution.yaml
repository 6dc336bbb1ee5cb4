# yaml-language-server: $schema=../schema.json
# Convolution, Deconvolution and Im2col.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [convolution]
cases:
  - id: nets/convolution/defaults
    why: With a stride of 1 and no padding, each side shrinks by the kernel less one.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 6, 9]}, [[6, 4, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/rounds-down
    why: A window that does not fit is dropped, where pooling would keep it.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 3, 5]}, [[6, 4, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/padding
    why: Padding is added on both sides, and may exceed the kernel.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 pad: 4 stride: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 5, 6]}, [[6, 4, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/dilation
    why: Dilation widens the window and leaves the weights alone.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 dilation: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 2, 5]}, [[6, 4, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/groups
    why: Groups divide the input channels of the weights, and not the outputs.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 group: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 6, 9]}, [[6, 2, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/no-bias
    why: Without a bias there is one parameter blob.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 1 bias_term: false } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 8, 11]}, [[6, 4, 1, 1]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/height-and-width
    why: Each _h field goes to the height and each _w to the width.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y" convolution_param {
                num_output: 6 kernel_h: 1 kernel_w: 5 stride_h: 2 stride_w: 3 pad_h: 0 pad_w: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 4, 4]}, [[6, 4, 1, 5], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/lists
    why: Lists give the height first.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y" convolution_param {
                num_output: 6 kernel_size: [2, 4] stride: [1, 2] pad: [1, 0] dilation: [2, 1] } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 8, 4]}, [[6, 4, 2, 4], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/half-a-pad
    why: A pad_h alone leaves the width unpadded.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 pad_h: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [convolution, Convolution, [x], {y: [2, 6, 8, 9]}, [[6, 4, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/truncates-towards-zero
    why: A kernel just too large still gives 1, where flooring would give 0.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 6 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 5, 5]}]
        - [convolution, Convolution, [x], {y: [1, 6, 1, 1]}, [[6, 1, 6, 6], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/empty-without-bias
    why: An output of 0 x 0 loads when there is no bias.
    clauses: [NET-CONV, NET-BLOB]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 2 dim: 2 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 bias_term: false } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 1, 2, 2]}]
        - [convolution, Convolution, [x], {y: [1, 6, 0, 0]}, [[6, 1, 3, 3]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/empty-with-bias
    why: An output of 0 x 0 aborts when the bias touches it.
    clauses: [NET-CONV, NET-BLOB]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 2 dim: 2 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 } }
    expect: {rejected: the output is empty}
    recorded: [caffe-1.0]

  - id: nets/convolution/negative-size
    why: A kernel far too large gives a negative size.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 2 dim: 2 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 5 bias_term: false } }
    expect: {rejected: the output would be -2 x -2}
    recorded: [caffe-1.0]

  - id: nets/convolution/one-spatial-axis
    why: Three axes make a 1-D convolution.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 dim: 10 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 4 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 10]}]
        - [convolution, Convolution, [x], {y: [2, 6, 4]}, [[6, 3, 4], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/three-spatial-axes
    why: One kernel size serves all three axes of a volume.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 5 dim: 6 dim: 7 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 2, 5, 6, 7]}]
        - [convolution, Convolution, [x], {y: [1, 6, 3, 4, 5]}, [[6, 2, 3, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/no-spatial-axis
    why: A convolution over no spatial axis is allowed.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [convolution, Convolution, [x], {y: [2, 6]}, [[6, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/channel-axis
    why: Axes before axis are all batch.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 3 dim: 4 dim: 6 dim: 6 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 axis: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3, 4, 6, 6]}]
        - [convolution, Convolution, [x], {y: [2, 3, 6, 4, 4]}, [[6, 4, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/negative-channel-axis
    why: A negative axis can leave no batch axis at all.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 3 dim: 6 dim: 6 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 axis: -3 } }
    expect:
      layers:
        - [in, Input, [], {x: [3, 6, 6]}]
        - [convolution, Convolution, [x], {y: [6, 4, 4]}, [[6, 3, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/two-bottoms
    why: Two bottoms share one set of weights.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 1 dim: 2 dim: 5 dim: 5 } shape { dim: 1 dim: 2 dim: 5 dim: 5 } } }
      layer { name: "convolution" type: "Convolution" bottom: "a" bottom: "b" top: "c" top: "d"
              convolution_param { num_output: 6 kernel_size: 3 } }
    expect:
      layers:
        - [in, Input, [], {a: [1, 2, 5, 5], b: [1, 2, 5, 5]}]
        - [convolution, Convolution, [a, b], {c: [1, 6, 3, 3], d: [1, 6, 3, 3]},
           [[6, 2, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/two-bottoms-differ
    why: Two bottoms must have the same size, though the weights would fit both.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "a" top: "b" input_param {
                shape { dim: 1 dim: 2 dim: 5 dim: 5 } shape { dim: 1 dim: 2 dim: 6 dim: 6 } } }
      layer { name: "convolution" type: "Convolution" bottom: "a" bottom: "b" top: "c" top: "d"
              convolution_param { num_output: 6 kernel_size: 3 } }
    expect: {rejected: the bottoms differ in shape}
    recorded: [caffe-1.0]

  - id: nets/convolution/no-kernel
    why: The kernel has no default.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 } }
    expect: {rejected: no kernel size is given}
    recorded: [caffe-1.0]

  - id: nets/convolution/no-outputs
    why: num_output has no useful default.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { kernel_size: 3 } }
    expect: {rejected: num_output is 0}
    recorded: [caffe-1.0]

  - id: nets/convolution/half-a-kernel
    why: A kernel_h alone leaves a width of 0.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_h: 3 } }
    expect: {rejected: the kernel has no width}
    recorded: [caffe-1.0]

  - id: nets/convolution/both-kernel-forms
    why: kernel_h and kernel_w do not override kernel_size.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 kernel_h: 3 kernel_w: 3 } }
    expect: {rejected: the kernel is given in two ways}
    recorded: [caffe-1.0]

  - id: nets/convolution/both-pad-forms
    why: pad_h does not override pad.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 pad: 1 pad_h: 1 } }
    expect: {rejected: the padding is given in two ways}
    recorded: [caffe-1.0]

  - id: nets/convolution/both-stride-forms
    why: stride_h and stride_w do not override stride.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y" convolution_param {
                num_output: 6 kernel_size: 3 stride: 1 stride_h: 1 stride_w: 1 } }
    expect: {rejected: the stride is given in two ways}
    recorded: [caffe-1.0]

  - id: nets/convolution/list-too-long
    why: Three kernel sizes do not fit two spatial axes.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: [3, 3, 3] } }
    expect: {rejected: three kernel sizes for two axes}
    recorded: [caffe-1.0]

  - id: nets/convolution/four-pads
    why: There is no padding for each edge.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 pad: [0, 0, 1, 1] } }
    expect: {rejected: four pads for two axes}
    recorded: [caffe-1.0]

  - id: nets/convolution/dilation-list-too-short
    why: Two dilations do not serve three spatial axes.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 dim: 5 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 1 dilation: [1, 1] } }
    expect: {rejected: two dilations for three axes}
    recorded: [caffe-1.0]

  - id: nets/convolution/height-and-width-in-3-d
    why: The _h and _w forms are for two spatial axes only.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 dim: 5 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_h: 3 kernel_w: 3 } }
    expect: {rejected: there are three spatial axes}
    recorded: [caffe-1.0]

  - id: nets/convolution/zero-stride
    why: A stride of 0 does not fall back to 1.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 stride: 0 } }
    expect: {rejected: the stride is 0}
    recorded: [caffe-1.0]

  - id: nets/convolution/half-a-stride
    why: A stride_h alone leaves a stride of 0 across.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 stride_h: 2 } }
    expect: {rejected: Caffe divides by a stride of 0}
    recorded: [caffe-1.0]

  - id: nets/convolution/group-and-inputs
    why: group must divide the input channels.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 group: 3 } }
    expect: {rejected: "3 groups do not divide 4 channels"}
    recorded: [caffe-1.0]

  - id: nets/convolution/group-and-outputs
    why: group must divide the output channels.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 group: 4 } }
    expect: {rejected: "4 groups do not divide 6 outputs"}
    recorded: [caffe-1.0]

  - id: nets/convolution/zero-groups
    why: A group of 0 does not mean none.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 group: 0 } }
    expect: {rejected: Caffe divides by 0 groups}
    recorded: [caffe-1.0]

  - id: nets/convolution/axis-out-of-range
    why: A vector has no channel axis 1.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 5 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 1 } }
    expect: {rejected: the axis is out of range}
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution
    why: Deconvolution puts the input channels first in its weights.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 3, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [2, 6, 7, 11]}, [[4, 6, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-padding
    why: Padding shrinks the output of a deconvolution.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 4 stride: 2 pad: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 3, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [2, 6, 6, 10]}, [[4, 6, 4, 4], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-dilation
    why: Dilation widens the output of a deconvolution.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 dilation: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 3, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [2, 6, 7, 9]}, [[4, 6, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-groups
    why: In a deconvolution, groups divide the outputs in the weights.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 group: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 3, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [2, 6, 4, 6]}, [[4, 3, 2, 2], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-uneven-groups
    why: group must divide a deconvolution's channels too.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 group: 4 } }
    expect: {rejected: 4 groups do not divide 6 outputs}
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-no-bias
    why: A deconvolution without bias_term has one blob.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 bias_term: false } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 3, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [2, 6, 4, 6]}, [[4, 6, 2, 2]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-channel-axis
    why: axis moves a deconvolution's channels, and leaves fewer spatial axes.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 axis: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 3, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [2, 4, 6, 6]}, [[3, 6, 2], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-3-d
    why: Each of three spatial axes of a deconvolution grows by its own kernel.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 2 dim: 3 dim: 4 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: [1, 2, 3] stride: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 2, 2, 3, 4]}]
        - [deconvolution, Deconvolution, [x], {y: [1, 6, 3, 6, 9]}, [[2, 6, 1, 2, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-padded-away
    why: Too much padding leaves a deconvolution a negative size.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 2 dim: 2 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 pad: 2 } }
    expect: {rejected: the output would be -1 x -1}
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-half-a-stride
    why: The missing half of a stride is 0, which a deconvolution never divides by.
    clauses: [NET-DECONV, NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 3 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 3 stride_h: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 3, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [2, 6, 7, 3]}, [[4, 6, 3, 3], [6]]]
    recorded: [caffe-1.0]

  - id: nets/convolution/deconvolution-cudnn
    why: Only master reads the engine of a deconvolution, which a CPU build then lacks.
    clauses: [NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 2 dim: 2 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param { num_output: 6 kernel_size: 2 engine: CUDNN } }
    expect:
      caffe-1.0:
        layers:
          - [in, Input, [], {x: [1, 1, 2, 2]}]
          - [deconvolution, Deconvolution, [x], {y: [1, 6, 3, 3]}, [[1, 6, 2, 2], [6]]]
      caffe-master: {rejected: a build without cuDNN has no such engine}
    recorded: [caffe-1.0]

  - id: nets/convolution/im2col
    why: Im2col moves each window into the channels, and holds no parameter.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "im2col" type: "Im2col" bottom: "x" top: "y"
              convolution_param { kernel_h: 2 kernel_w: 3 stride: 2 pad: 1 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 4, 8, 11]}]
        - [im2col, Im2col, [x], {y: [2, 24, 5, 6]}]
    recorded: [caffe-1.0]

  - id: nets/convolution/im2col-3-d
    why: Im2col dilates, over any number of axes.
    clauses: [NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 5 dim: 6 dim: 7 } } }
      layer { name: "im2col" type: "Im2col" bottom: "x" top: "y"
              convolution_param { kernel_size: 2 dilation: 2 } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 2, 5, 6, 7]}]
        - [im2col, Im2col, [x], {y: [1, 16, 3, 4, 5]}]
    recorded: [caffe-1.0]

  - id: nets/convolution/im2col-no-kernel
    why: Im2col needs a kernel as Convolution does.
    clauses: [NET-CONV-FIELDS]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 2 dim: 4 dim: 8 dim: 11 } } }
      layer { name: "im2col" type: "Im2col" bottom: "x" top: "y" convolution_param { stride: 2 } }
    expect: {rejected: no kernel size is given}
    recorded: [caffe-1.0]
