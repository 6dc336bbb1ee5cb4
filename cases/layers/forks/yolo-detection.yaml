# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, yolo-detection]
cases:
  - id: layers/yolo-detection/v2-best-class
    why: The one candidate is the best class, scored by softmax times objectness. Its
      box is not clipped.
    clauses: [LAY-YOLO-V2, LAY-YOLO-DETECTION-ROWS]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [1, 7, 1, 1] }
      layer { name: "yolodetectionoutput" type: "YoloDetectionOutput" bottom: "x" top: "y"
              yolo_detection_output_param { num_box: 1 num_classes: 2 biases: [2, 0.5] } }
    inputs: {x: [[[[0]], [[0]], [[0]], [[0]], [[0]], [[0]], [[1]]]]}
    expect:
      blobs: {y: [[[[0, 2, 0.3655293, -0.5, 0.25, 1.5, 0.75]]]]}

  - id: layers/yolo-detection/v2-equal-score
    why: A score that equals the threshold passes.
    clauses: [LAY-YOLO-V2]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [1, 6, 1, 1] }
      layer { name: "yolodetectionoutput" type: "YoloDetectionOutput" bottom: "x" top: "y"
              yolo_detection_output_param { num_box: 1 num_classes: 1 biases: [1, 1]
              confidence_threshold: 0.5 } }
    inputs: {x: [[[[0]], [[0]], [[0]], [[0]], [[0]], [[0]]]]}
    expect:
      blobs: {y: [[[[0, 1, 0.5, 0, 0, 1, 1]]]]}

  - id: layers/yolo-detection/v2-nothing
    why: If nothing passes, each image gets its index and six -1.
    clauses: [LAY-YOLO-V2, LAY-YOLO-DETECTION-ROWS]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [2, 6, 1, 1] }
      layer { name: "yolodetectionoutput" type: "YoloDetectionOutput" bottom: "x" top: "y"
              yolo_detection_output_param { num_box: 1 num_classes: 1 biases: [1, 1]
              confidence_threshold: 0.6 } }
    inputs:
      x: {shape: [2, 6, 1, 1], fill: 0}
    expect:
      blobs: {y: [[[[0, -1, -1, -1, -1, -1, -1], [1, -1, -1, -1, -1, -1, -1]]]]}

  - id: layers/yolo-detection/v2-wide-map
    why: A map that is wider than high loads, and aborts the pass.
    clauses: [LAY-YOLO-V2]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [1, 6, 1, 2] }
      layer { name: "yolodetectionoutput" type: "YoloDetectionOutput" bottom: "x" top: "y"
              yolo_detection_output_param { num_box: 1 num_classes: 1 biases: [1, 1] } }
    inputs: {x: [[[[0, 0]], [[0, 0]], [[0, 0]], [[0, 0]], [[0, 0]], [[0, 0]]]]}
    expect: {rejected: the layer reads a second row}

  - id: layers/yolo-detection/v3-mask
    why: The mask chooses the anchor, which is divided by `anchors_scale`.
    clauses: [LAY-YOLO-V3]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [1, 6, 1, 1] }
      layer { name: "yolov3detectionoutput" type: "Yolov3DetectionOutput" bottom: "x" top: "y"
              yolov3_detection_output_param { num_box: 1 mask_group_num: 1 num_classes: 1
              biases: [1, 1, 2, 4] mask: [1, 0] anchors_scale: 8 } }
    inputs: {x: [[[[0]], [[0]], [[0]], [[0]], [[0]], [[0]]]]}
    expect:
      blobs: {y: [[[[0, 1, 0.25, 0.375, 0.25, 0.625, 0.75]]]]}

  - id: layers/yolo-detection/v3-equal-score
    why: A score that equals the threshold fails.
    clauses: [LAY-YOLO-V3]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [1, 6, 1, 1] }
      layer { name: "yolov3detectionoutput" type: "Yolov3DetectionOutput" bottom: "x" top: "y"
              yolov3_detection_output_param { num_box: 1 mask_group_num: 1 num_classes: 1
              biases: [1, 1] mask: 0 anchors_scale: 1 confidence_threshold: 0.25 } }
    inputs: {x: [[[[0]], [[0]], [[0]], [[0]], [[0]], [[0]]]]}
    expect:
      blobs: {y: [[[[0, -1, -1, -1, -1, -1, -1]]]]}

  - id: layers/yolo-detection/v3-every-class
    why: Every class is a candidate, as a threshold that suppresses nothing shows.
    clauses: [LAY-YOLO-V3, LAY-YOLO-DETECTION-ROWS]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [1, 7, 1, 1] }
      layer { name: "yolov3detectionoutput" type: "Yolov3DetectionOutput" bottom: "x" top: "y"
              yolov3_detection_output_param { num_box: 1 mask_group_num: 1 num_classes: 2
              biases: [1, 1] mask: 0 anchors_scale: 1 nms_threshold: 1.5 } }
    inputs: {x: [[[[0]], [[0]], [[0]], [[0]], [[0]], [[0]], [[1]]]]}
    expect:
      blobs: {y: [[[[0, 2, 0.3655293, 0, 0, 1, 1], [0, 1, 0.25, 0, 0, 1, 1]]]]}

  - id: layers/yolo-detection/v3-across-images
    why: One image's box suppresses another's, and the row that remains names image 0.
    clauses: [LAY-YOLO-DETECTION-ROWS]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [2, 6, 1, 1] }
      layer { name: "yolov3detectionoutput" type: "Yolov3DetectionOutput" bottom: "x" top: "y"
              yolov3_detection_output_param { num_box: 1 mask_group_num: 1 num_classes: 1
              biases: [1, 1] mask: 0 anchors_scale: 1 } }
    inputs:
      x: {shape: [2, 6, 1, 1], values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]}
    expect:
      blobs: {y: [[[[0, 1, 0.3655293, 0, 0, 1, 1]]]]}

  - id: layers/yolo-detection/v3-equal-overlap
    why: An overlap that equals `nms_threshold` suppresses. The second box is half of
      the first.
    clauses: [LAY-YOLO-DETECTION-ROWS]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "x" input_shape { dim: [1, 12, 1, 1] }
      layer { name: "yolov3detectionoutput" type: "Yolov3DetectionOutput" bottom: "x" top: "y"
              yolov3_detection_output_param { num_box: 2 mask_group_num: 1 num_classes: 1
              biases: [1, 1, 0.5, 1] mask: [0, 1] anchors_scale: 1 nms_threshold: 0.5 } }
    inputs:
      x: {shape: [1, 12, 1, 1], values: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]}
    expect:
      blobs: {y: [[[[0, 1, 0.3655293, 0, 0, 1, 1]]]]}

  - id: layers/yolo-detection/v2-recorded
    why: A generated net with YoloDetectionOutput, as MobileNet-YOLO's own code computed
      it.
    clauses: [LAY-YOLO-V2, LAY-YOLO-DETECTION-ROWS]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      input: "data" input_shape { dim: 1 dim: 16 dim: 2 dim: 2 }
      layer { name: "l0" type: "YoloDetectionOutput" bottom: "data" top: "b0"
              yolo_detection_output_param { num_classes: 3 num_box: 2 side: 13
              confidence_threshold: 0.3 nms_threshold: 0.45 biases: 0.88 biases: 2.43
              biases: 0.81 biases: 2.33 } }
    inputs:
      data:
        shape: [1, 16, 2, 2]
        values: [0.63224167, 0.505751, -0.44275525, 0.16293949, 0.0035528857, 0.55301785,
          0.016217608, -0.45532408, 0.5790244, 0.21699613, -0.30855477, 0.19268283, 0.37001386,
          0.8854412, 1.7293545, -0.7349738, 1.3114073, -0.32723522, -0.3496042, 0.6684505,
          1.0626228, -0.35172626, -0.5233207, -0.36735356, -0.9606804, 0.5539565, -0.4366739,
          0.7012814, -1.235677, -1.0329623, 0.27646393, -0.053045273, -0.877993, -1.2530081,
          0.29806116, 0.5234679, -1.1084784, -0.9901918, -0.91662663, 0.22694546, 0.8903012,
          0.5413589, -0.21146621, -0.4945717, -1.3021328, 0.462626, -0.96821946, 0.100148566,
          -0.30295742, -0.068872154, 0.40806013, 0.9242269, 0.2561559, 0.54862666, 1.3713695,
          0.670641, 0.5523103, -0.70793796, 1.0282807, -0.8698412, 0.43371636, -1.3644903,
          -1.4772549, -0.51786727]
    expect:
      blobs:
        b0:
          shape: [1, 1, 5, 7]
          values: [0, 1, 0.6390705, -0.066046506, -0.62906694, 0.7190441, 1.1299552, 0,
            1, 0.47131312, 0.69048816, 0.1343894, 0.93747014, 1.4221047, 0, 2, 0.36451352,
            0.50357294, 0.4027406, 1.0370721, 0.985355, 0, 1, 0.339815, 0.123081416, 0.42161345,
            0.45088705, 0.86403227, 0, 1, 0.3370842, 0.26312605, -0.7897122, 0.9590539,
            1.0605865]
    recorded: [caffe-1.0+yolo-detection]

  - id: layers/yolo-detection/v3-recorded
    why: A generated net with Yolov3DetectionOutput, as MobileNet-YOLO's own code computed
      it.
    clauses: [LAY-YOLO-V3, LAY-YOLO-DETECTION-ROWS]
    dialects: [caffe-1.0+yolo-detection]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data" input_param { shape { dim: [1, 16, 2, 2]
              } } }
      layer { name: "l0" type: "Yolov3DetectionOutput" bottom: "data" top: "b0"
              yolov3_detection_output_param { num_classes: 3 num_box: 2
              confidence_threshold: 0.4 nms_threshold: 0.3 biases: 12.8 biases: 18.0
              biases: 31.4 biases: 48.0 biases: 26.0 biases: 15.6 mask: 2 mask: 1 mask: 0
              mask_group_num: 1 anchors_scale: 32 } }
    inputs:
      data:
        shape: [1, 16, 2, 2]
        values: [0.21879551, 0.20973466, 0.17648788, 0.42905307, 0.20080727, -0.4279233,
          -0.94282925, -1.8478929, 0.114228286, 0.7046034, 0.71923894, 0.83489835, 0.00199476,
          -1.9008163, -1.0019803, 0.022806393, 0.85885245, 0.90242326, 0.24005367, 1.2065023,
          0.7819353, -1.1485122, 0.86777866, -0.17275225, 0.070521645, -0.9669888, 0.48354986,
          0.44791812, -0.4407605, -0.5391077, 1.68615, -1.2848008, -0.9702933, -0.07036577,
          1.0128363, -0.34972268, 0.19197616, 1.5144161, 1.0006799, -1.0749322, 0.0872628,
          -0.40961295, 0.3740523, -1.2895172, 0.30549574, 0.10789565, -1.0110157, 0.46556634,
          0.26241493, -0.38911036, 0.678257, 1.5387893, -0.538002, 2.0567129, 1.4374515,
          1.8629848, -0.1570925, 0.103687465, -1.6362866, -1.1667802, -1.1003578, -0.54581946,
          -0.57026094, 0.008156603]
    expect:
      blobs:
        b0:
          shape: [1, 1, 5, 7]
          values: [0, 1, 0.7126753, 0.63916487, 0.029889643, 0.7742848, 1.2245767, 0,
            1, 0.53602606, 0.010197967, 0.7291527, 0.72337687, 1.0020396, 0, 1, 0.48192886,
            0.04953608, 0.15289855, 0.50494564, 0.39713526, 0, 3, 0.47225118, -0.14498538,
            0.595418, 0.68899316, 0.68491125, 0, 2, 0.46961543, 0.334706, 0.44337374,
            1.2709415, 0.6927467]
    recorded: [caffe-1.0+yolo-detection]
