# yaml-language-server: $schema=../schema.json
# Parameter blobs: fillers, sharing, and blobs written in the file.
# A row is [name, type, bottoms, {top: shape}, parameter shapes].
format: 1
suite: nets
tags: [parameters]
cases:
  - id: nets/parameters/fewer-entries
    why: One param entry for two blobs is fine.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "y" type: "InnerProduct" bottom: "x" top: "y" param { lr_mult: 1 }
              inner_product_param { num_output: 4 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [y, InnerProduct, [x], {y: [2, 4]}, [[4, 3], [4]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/more-entries
    why: Turning the bias off leaves its param entry with no blob.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "y" type: "InnerProduct" bottom: "x" top: "y" param { lr_mult: 1 }
              param { lr_mult: 2 } inner_product_param { num_output: 4 bias_term: false } }
    expect: {rejected: two param entries for one blob}
    recorded: [caffe-1.0]

  - id: nets/parameters/entry-without-blobs
    why: A layer with no parameters takes no param entry.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 } } }
      layer { name: "relu" type: "ReLU" bottom: "x" top: "y" param { lr_mult: 0 } }
    expect: {rejected: one param entry for no blob}
    recorded: [caffe-1.0]

  - id: nets/parameters/shared
    why: Both layers list a blob that they share.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a" param { name: "w" }
              inner_product_param { num_output: 3 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b" param { name: "w" }
              inner_product_param { num_output: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [a, InnerProduct, [x], {a: [2, 3]}, [[3, 3], [3]]]
        - [b, InnerProduct, [a], {b: [2, 3]}, [[3, 3], [3]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/shared-with-other-shape
    why: Equal counts are not enough to share.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a" param { name: "w" }
              inner_product_param { num_output: 4 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b" param { name: "w" }
              inner_product_param { num_output: 3 } }
    expect: {rejected: w is 4 x 3 in one layer and 3 x 4 in the other}
    recorded: [caffe-1.0]

  - id: nets/parameters/permissive
    why: A permissive entry shares by count, and keeps its own shape.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a" param { name: "w" }
              inner_product_param { num_output: 4 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b"
              param { name: "w" share_mode: PERMISSIVE } inner_product_param { num_output: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [a, InnerProduct, [x], {a: [2, 4]}, [[4, 3], [4]]]
        - [b, InnerProduct, [a], {b: [2, 3]}, [[3, 4], [3]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/permissive-owner
    why: PERMISSIVE on the owner does nothing for a later entry.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a"
              param { name: "w" share_mode: PERMISSIVE } inner_product_param { num_output: 4 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b" param { name: "w" }
              inner_product_param { num_output: 3 } }
    expect: {rejected: the later entry is strict and the shapes differ}
    recorded: [caffe-1.0]

  - id: nets/parameters/permissive-with-other-count
    why: Even a permissive entry needs the same count.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a" param { name: "w" }
              inner_product_param { num_output: 4 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b"
              param { name: "w" share_mode: PERMISSIVE } inner_product_param { num_output: 4 } }
    expect: {rejected: w has 12 elements in one layer and 16 in the other}
    recorded: [caffe-1.0]

  - id: nets/parameters/conflicting-rates
    why: Sharers that both state lr_mult must agree.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a" param { name: "w" lr_mult: 1 }
              inner_product_param { num_output: 3 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b" param { name: "w" lr_mult: 2 }
              inner_product_param { num_output: 3 } }
    expect: {rejected: w has two values of lr_mult}
    recorded: [caffe-1.0]

  - id: nets/parameters/conflicting-decay
    why: Sharers that both state decay_mult must agree too.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a"
              param { name: "w" decay_mult: 1 } inner_product_param { num_output: 3 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b"
              param { name: "w" decay_mult: 0 } inner_product_param { num_output: 3 } }
    expect: {rejected: w has two values of decay_mult}
    recorded: [caffe-1.0]

  - id: nets/parameters/one-stated-rate
    why: An lr_mult that is left out does not conflict through its default.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "a" type: "InnerProduct" bottom: "x" top: "a" param { name: "w" }
              inner_product_param { num_output: 3 } }
      layer { name: "b" type: "InnerProduct" bottom: "a" top: "b" param { name: "w" lr_mult: 2 }
              inner_product_param { num_output: 3 } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [a, InnerProduct, [x], {a: [2, 3]}, [[3, 3], [3]]]
        - [b, InnerProduct, [a], {b: [2, 3]}, [[3, 3], [3]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/written-blobs-unchecked
    why: InnerProduct keeps a written blob of the wrong shape.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              blobs { shape { dim: 2 } data: [1, 2] }
              inner_product_param { num_output: 4 bias_term: false } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [innerproduct, InnerProduct, [x], {y: [2, 4]}, [[2]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/written-blobs-checked
    why: Convolution refuses a written blob of the wrong shape.
    clauses: [NET-PARAM]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 3 dim: 3 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              blobs { shape { dim: 1 } data: 1 }
              convolution_param { num_output: 1 kernel_size: 1 bias_term: false } }
    expect: {rejected: the weights should be 1 x 1 x 1 x 1}
    recorded: [caffe-1.0]

  - id: nets/parameters/unknown-filler
    why: A filler is looked up at set-up, though weights may be loaded later.
    clauses: [NET-FILLER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 4 weight_filler { type: "he" } } }
    expect: {rejected: there is no filler called he}
    recorded: [caffe-1.0]

  - id: nets/parameters/unused-filler
    why: The filler of a bias that is off is never looked up.
    clauses: [NET-FILLER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 4 bias_term: false bias_filler { type: "he" } } }
    expect:
      layers:
        - [in, Input, [], {x: [2, 3]}]
        - [innerproduct, InnerProduct, [x], {y: [2, 4]}, [[4, 3]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/sparse-uniform
    why: Only the Gaussian filler can be sparse.
    clauses: [NET-FILLER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "innerproduct" type: "InnerProduct" bottom: "x" top: "y"
              inner_product_param { num_output: 4 weight_filler { type: "uniform" sparse: 2 } } }
    expect: {rejected: a uniform filler cannot be sparse}
    recorded: [caffe-1.0]

  - id: nets/parameters/xavier-on-five-axes
    why: A 3-D convolution with the xavier filler loads only in master.
    clauses: [NET-FILLER, NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 4 dim: 4 dim: 4 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 3 kernel_size: 3 weight_filler { type: "xavier" } } }
    expect:
      caffe-1.0: {rejected: the filler takes at most four axes}
      caffe-master:
        layers:
          - [in, Input, [], {x: [1, 2, 4, 4, 4]}]
          - [convolution, Convolution, [x], {y: [1, 3, 2, 2, 2]}, [[3, 2, 3, 3, 3], [3]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/msra-on-five-axes
    why: A 3-D convolution with the msra filler loads only in master.
    clauses: [NET-FILLER, NET-CONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 2 dim: 4 dim: 4 dim: 4 } } }
      layer { name: "convolution" type: "Convolution" bottom: "x" top: "y"
              convolution_param { num_output: 3 kernel_size: 3 weight_filler { type: "msra" } } }
    expect:
      caffe-1.0: {rejected: the filler takes at most four axes}
      caffe-master:
        layers:
          - [in, Input, [], {x: [1, 2, 4, 4, 4]}]
          - [convolution, Convolution, [x], {y: [1, 3, 2, 2, 2]}, [[3, 2, 3, 3, 3], [3]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/xavier-on-a-scalar
    why: A shared PReLU slope with the xavier filler loads everywhere but in master.
    clauses: [NET-FILLER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
      layer { name: "prelu" type: "PReLU" bottom: "x" top: "y"
              prelu_param { channel_shared: true filler { type: "xavier" } } }
    expect:
      caffe-1.0:
        layers:
          - [in, Input, [], {x: [2, 3]}]
          - [prelu, PReLU, [x], {y: [2, 3]}, [[]]]
      caffe-master: {rejected: the filler needs at least one axis}
    recorded: [caffe-1.0]

  - id: nets/parameters/bilinear
    why: The usual upsampling layer has one group for each channel.
    clauses: [NET-FILLER, NET-DECONV]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 3 dim: 5 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param {
                num_output: 3 group: 3 kernel_size: 4 stride: 2 pad: 1 weight_filler {
                type: "bilinear" } } }
    expect:
      layers:
        - [in, Input, [], {x: [1, 3, 5, 5]}]
        - [deconvolution, Deconvolution, [x], {y: [1, 3, 10, 10]}, [[3, 1, 4, 4], [3]]]
    recorded: [caffe-1.0]

  - id: nets/parameters/bilinear-not-square
    why: The bilinear filler needs a square kernel.
    clauses: [NET-FILLER]
    prototxt: |
      layer { name: "in" type: "Input" top: "x"
              input_param { shape { dim: 1 dim: 1 dim: 5 dim: 5 } } }
      layer { name: "deconvolution" type: "Deconvolution" bottom: "x" top: "y"
              convolution_param {
                num_output: 1 kernel_h: 4 kernel_w: 2 weight_filler { type: "bilinear" } } }
    expect: {rejected: the kernel is not square}
    recorded: [caffe-1.0]
