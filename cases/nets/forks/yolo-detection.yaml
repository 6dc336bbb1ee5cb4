# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: nets
tags: [extension, yolo-detection]
cases:
  - id: nets/yolo-detection/v2
    why: The top has one row until a forward pass.
    clauses: [NET-YOLO-DETECTION]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "data" input_shape { dim: 1 dim: 16 dim: 2 dim: 2 }
      layer { name: "l0" type: "YoloDetectionOutput" bottom: "data" top: "b0"
              yolo_detection_output_param { num_classes: 3 num_box: 2 side: 13
              confidence_threshold: 0.3 nms_threshold: 0.45 biases: 0.88 biases: 2.43
              biases: 0.81 biases: 2.33 } }
    expect:
      layers:
        - [input, Input, [], {data: [1, 16, 2, 2]}]
        - [l0, YoloDetectionOutput, [data], {b0: [1, 1, 1, 7]}]
    recorded: [caffe-1.0+yolo-detection]

  - id: nets/yolo-detection/v3
    why: There is one bottom for each group of masks.
    clauses: [NET-YOLO-DETECTION]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 16, 2, 2]
              } } }
      layer { name: "l0" type: "Yolov3DetectionOutput" bottom: "data" top: "b0"
              yolov3_detection_output_param { num_classes: 3 num_box: 2
              confidence_threshold: 0.4 nms_threshold: 0.3 biases: 12.8 biases: 18.0
              biases: 31.4 biases: 48.0 biases: 26.0 biases: 15.6 mask: 2 mask: 1 mask: 0
              mask_group_num: 1 anchors_scale: 32 } }
    expect:
      layers:
        - [in_data, Input, [], {data: [1, 16, 2, 2]}]
        - [l0, Yolov3DetectionOutput, [data], {b0: [1, 1, 1, 7]}]
    recorded: [caffe-1.0+yolo-detection]

  - id: nets/yolo-detection/v2-without-classes
    why: '`num_classes` must be written, in spite of its default.'
    clauses: [NET-YOLO-DETECTION]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 40, 2, 2]
              } } }
      layer { name: "l0" type: "YoloDetectionOutput" bottom: "data" top: "b0"
              yolo_detection_output_param { coords: 4 nms_threshold: 0.45 biases: 1.28
              biases: 2.8 biases: 0.7 biases: 1.09 biases: 1.17 biases: 1.74 biases: 2.02
              biases: 1.48 biases: 1.29 biases: 2.18 } }
    expect:
      rejected: 'Check failed: yolo_detection_output_param.has_num_classes() Must specify
        num_classes'
    recorded: [caffe-1.0+yolo-detection]

  - id: nets/yolo-detection/v3-without-classes
    why: The same holds for the third version.
    clauses: [NET-YOLO-DETECTION]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 18, 1, 1]
              } } }
      layer { name: "in_data1" type: "Input" top: "data1" input_param { shape { dim: [1, 18, 2,
              2] } } }
      layer { name: "l0" type: "Yolov3DetectionOutput" bottom: "data" bottom: "data1" top: "b0"
              yolov3_detection_output_param { nms_threshold: 0.6 biases: 14.2 biases: 30.0
              biases: 34.0 biases: 29.0 biases: 46.4 biases: 27.0 biases: 25.8 biases: 45.8
              biases: 36.0 biases: 25.0 biases: 30.0 biases: 15.6 mask: 3 mask: 4 mask: 5
              mask: 0 mask: 1 mask: 2 mask_group_num: 2 anchors_scale: 32 anchors_scale: 16 } }
    expect:
      rejected: 'Check failed: yolov3_detection_output_param.has_num_classes() Must specify
        num_classes'
    recorded: [caffe-1.0+yolo-detection]

  - id: nets/yolo-detection/v3-wrong-groups
    why: '`mask_group_num` must be the number of bottoms.'
    clauses: [NET-YOLO-DETECTION]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "data" input_shape { dim: 1 dim: 21 dim: 1 dim: 1 }
      input: "data1" input_shape { dim: 1 dim: 21 dim: 2 dim: 2 }
      input: "data2" input_shape { dim: 1 dim: 21 dim: 4 dim: 4 }
      layer { name: "l0" type: "Yolov3DetectionOutput" bottom: "data" bottom: "data1"
              bottom: "data2" top: "b0" yolov3_detection_output_param { num_classes: 2
              nms_threshold: 0.3 biases: 29.1 biases: 45.0 biases: 45.6 biases: 18.1
              biases: 25.9 biases: 32.0 biases: 15.5 biases: 49.0 biases: 46.0 biases: 46.4
              biases: 42.0 biases: 23.7 mask: 3 mask: 4 mask: 5 mask: 0 mask: 1 mask: 2
              anchors_scale: 32 anchors_scale: 16 } }
    expect: {rejected: 'Check failed: bottom.size() == mask_group_num_ (3 vs. 2)'}
    recorded: [caffe-1.0+yolo-detection]
