# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, senet]
cases:
  - id: nets/senet/axpy
    why: The shapes that the layer code behind `senet` gave a net with Axpy.
    clauses: [NET-SENET]
    dialects: [caffe-1.0+senet]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 2 dim: 7 dim: 6 }
      input: "data1"
      input_shape { dim: 1 dim: 2 }
      input: "data2"
      input_shape { dim: 1 dim: 2 dim: 7 dim: 6 }
      layer { name: "l0" type: "Axpy" bottom: "data1" bottom: "data" bottom: "data2" top: "b0" }
    expect:
      layers:
        - [input, Input, [], {data: [1, 2, 7, 6], data1: [1, 2], data2: [1, 2, 7, 6]}]
        - [l0, Axpy, [data1, data, data2], {b0: [1, 2, 7, 6]}]
    recorded: [caffe-1.0+senet]

  - id: nets/senet/axpy-channels
    why: Axpy's factors are not broadcast over channels.
    clauses: [NET-SENET]
    dialects: [caffe-1.0+senet]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [3, 1, 1, 1] } } }
      layer { name: "in_data1" type: "Input" top: "data1"
              input_param { shape { dim: [3, 5, 2, 6] } } }
      layer { name: "in_data2" type: "Input" top: "data2"
              input_param { shape { dim: [3, 5, 2, 6] } } }
      layer { name: "l0" type: "Axpy" bottom: "data" bottom: "data1" bottom: "data2" top: "b0" }
    expect: {rejected: 'Check failed: bottom[0]->shape(1) == bottom[1]->shape(1) (1 vs.
        5)'}
    recorded: [caffe-1.0+senet]

  - id: nets/senet/axpy-shapes
    why: Axpy's last two bottoms must have one shape.
    clauses: [NET-SENET]
    dialects: [caffe-1.0+senet]
    prototxt: |
      input: "data"
      input_shape { dim: 2 dim: 4 dim: 1 dim: 1 }
      input: "data1"
      input_shape { dim: 2 dim: 4 dim: 7 dim: 7 }
      input: "data2"
      input_shape { dim: 2 dim: 4 dim: 7 dim: 8 }
      layer { name: "l0" type: "Axpy" bottom: "data" bottom: "data1" bottom: "data2" top: "b0" }
    expect: {rejected: 'Check failed: bottom[1]->shape() == bottom[2]->shape()'}
    recorded: [caffe-1.0+senet]
