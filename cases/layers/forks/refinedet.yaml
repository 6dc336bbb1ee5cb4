# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, refinedet]
cases:
  - id: layers/refinedet/objectness
    why: A prior whose second score is below `objectness_score` is background. An equal
      score passes, and multiplies nothing.
    clauses: [LAY-REFINEDET]
    dialects: [caffe-1.0+refinedet]
    prototxt: |
      input: "loc" input_shape { dim: [1, 8] }
      input: "conf" input_shape { dim: [1, 4] }
      input: "priors" input_shape { dim: [1, 2, 8] }
      input: "objectness" input_shape { dim: [1, 4] }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" bottom: "objectness" top: "y" detection_output_param {
              num_classes: 2 confidence_threshold: 0.1 objectness_score: 0.5 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.25, 0.75, 0.5, 0.5]]
      priors:
        shape: [1, 2, 8]
        values: [0, 0, 0.25, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
          0.5]
      objectness: [[0.75, 0.25, 0.5, 0.5]]
    expect:
      blobs: {y: [[[[0, 1, 0.5, 0.5, 0.5, 1, 1]]]]}

  - id: layers/refinedet/background-remains
    why: With no `confidence_threshold`, such a prior still comes out, with a score of
      0.
    clauses: [LAY-REFINEDET]
    dialects: [caffe-1.0+refinedet]
    prototxt: |
      input: "loc" input_shape { dim: [1, 8] }
      input: "conf" input_shape { dim: [1, 4] }
      input: "priors" input_shape { dim: [1, 2, 8] }
      input: "objectness" input_shape { dim: [1, 4] }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" bottom: "objectness" top: "y" detection_output_param {
              num_classes: 2 objectness_score: 0.5 } }
    inputs:
      loc: [[0, 0, 0, 0, 0, 0, 0, 0]]
      conf: [[0.25, 0.75, 0.5, 0.5]]
      priors:
        shape: [1, 2, 8]
        values: [0, 0, 0.25, 0.25, 0.5, 0.5, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
          0.5]
      objectness: [[0.75, 0.25, 0.25, 0.75]]
    expect:
      blobs: {y: [[[[0, 1, 0.5, 0.5, 0.5, 1, 1], [0, 1, 0, 0, 0, 0.25, 0.25]]]]}

  - id: layers/refinedet/two-stages
    why: The second stage's offsets are relative to the first stage's box, under the same
      variances.
    clauses: [LAY-REFINEDET]
    dialects: [caffe-1.0+refinedet]
    prototxt: |
      input: "loc" input_shape { dim: [1, 4] }
      input: "conf" input_shape { dim: [1, 2] }
      input: "priors" input_shape { dim: [1, 2, 4] }
      input: "objectness" input_shape { dim: [1, 2] }
      input: "moves" input_shape { dim: [1, 4] }
      layer { name: "detectionoutput" type: "DetectionOutput" bottom: "loc" bottom: "conf"
              bottom: "priors" bottom: "objectness" bottom: "moves" top: "y"
              detection_output_param { num_classes: 2 code_type: CORNER_SIZE } }
    inputs:
      loc: [[0.5, 0, 0, 0]]
      conf: [[0.25, 0.75]]
      priors: [[[0, 0, 0.25, 0.25], [0.5, 0.5, 0.5, 0.5]]]
      objectness: [[0, 1]]
      moves: [[0, 0, 2, 2]]
    expect:
      blobs: {y: [[[[0, 1, 0.75, 0.125, 0, 0.5, 0.5]]]]}

  - id: layers/refinedet/five-bottoms-recorded
    why: A generated net with both stages, as RefineDet's own code computed it.
    clauses: [LAY-REFINEDET]
    dialects: [caffe-1.0+refinedet]
    prototxt: |
      layer { name: "in_odm_loc" type: "Input" top: "odm_loc" input_param { shape { dim: [1, 48]
              } } }
      layer { name: "in_odm_conf" type: "Input" top: "odm_conf" input_param { shape { dim: [1,
              48] } } }
      layer { name: "in_priors" type: "Input" top: "priors" input_param { shape { dim: [1, 2,
              48] } } }
      layer { name: "in_arm_conf" type: "Input" top: "arm_conf" input_param { shape { dim: [1,
              24] } } }
      layer { name: "in_arm_loc" type: "Input" top: "arm_loc" input_param { shape { dim: [1, 48]
              } } }
      layer { name: "l0" type: "DetectionOutput" bottom: "odm_loc" bottom: "odm_conf"
              bottom: "priors" bottom: "arm_conf" bottom: "arm_loc" top: "b0"
              detection_output_param { num_classes: 4 background_label_id: 0 nms_param {
              nms_threshold: 0.45 top_k: 6 } code_type: CORNER keep_top_k: 500
              confidence_threshold: 0.01 objectness_score: 0.3 } }
    inputs:
      odm_loc:
        - [-0.045643535, 0.01610861, 0.31585103, 0.21687487, 0.06472959, -0.04966472,
          0.21532257, 0.6700954, 0.0023593558, 0.4826109, -0.20614626, 0.053474866, -0.9257434,
          -0.148921, -0.16332436, 0.086015984, 0.15352052, 0.7589963, 0.85028356, 0.12996888,
          -0.026843075, -0.044054557, -0.006907036, -0.55586636, 0.9391512, 0.18262124,
          -0.29480186, 0.49542898, -0.4507452, -0.31551033, 0.2399152, 0.22434445, -0.080878824,
          0.3083066, -0.3177273, -0.21805117, -0.0838885, -0.005725692, -0.23162426, 0.50005543,
          0.6479354, -0.51213974, 0.0017799933, -0.16981363, -0.10132237, -0.44990426,
          0.34841493, -0.66473347]
      odm_conf:
        - [0.15558612, 0.015009413, 0.13219447, 0.69721, 0.25065652, 0.34009326, 0.23157008,
          0.17768015, 0.06629913, 0.30345193, 0.568197, 0.062051937, 0.49045953, 0.1564571,
          0.23633194, 0.11675142, 0.04822019, 0.89002824, 0.03001482, 0.03173675, 0.047228783,
          0.23772863, 0.6270705, 0.08797214, 0.0054708538, 0.041664742, 0.8941971, 0.05866733,
          0.38246077, 0.0030132427, 0.3285716, 0.28595442, 0.006363688, 0.92529666, 0.035734333,
          0.032605298, 0.92894137, 0.006180426, 0.0044665355, 0.060411688, 0.018953731,
          0.49704844, 0.012816393, 0.47118145, 0.0043851268, 0.860065, 0.11943646, 0.016113428]
      priors:
        shape: [1, 2, 48]
        values: [0.23017918, 0.3399144, 0.51233053, 0.74673086, 0.39545825, 0.3370573,
          0.7993474, 0.93432564, 0.458746, 0.42044342, 0.86834586, 0.7662108, 0.2656881,
          0.43281534, 0.5913351, 0.7532977, 0.30321178, 0.40607873, 0.70313984, 0.6664363,
          0.42059556, 0.31088692, 0.73718274, 0.74416786, 0.40038714, 0.43715513, 0.7266086,
          0.66399163, 0.2932476, 0.4642269, 0.71446824, 0.77082765, 0.32111242, 0.36782035,
          0.667975, 0.6291778, 0.10921363, 0.24679987, 0.4834611, 0.5371761, 0.2751319,
          0.62099516, 0.5580579, 0.91358346, 0.3227993, 0.38951746, 0.8651803, 0.64902455,
          0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2,
          0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2,
          0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1, 0.2, 0.2]
      arm_conf:
        - [0.9557926, 0.044207368, 0.80575556, 0.19424446, 0.24513562, 0.7548644, 0.5972767,
          0.40272334, 0.849063, 0.15093705, 0.7385528, 0.26144716, 0.7420412, 0.25795886,
          0.605536, 0.394464, 0.9260039, 0.0739961, 0.88942695, 0.11057304, 0.8557397,
          0.14426029, 0.83031625, 0.16968377]
      arm_loc:
        - [0.4099397, -0.18318987, -0.14184788, 0.0032672714, 0.27651113, 0.12773794,
          0.32227454, -0.3309377, -0.5098166, -0.11766445, 0.26518637, -0.25748998, -0.36204976,
          0.22657724, 0.41277176, 0.106809095, 0.77667063, 0.16054758, 0.32652193, -0.28790158,
          0.12267801, -0.17323935, 0.034108356, 0.03655944, 0.22235787, 0.10803818, 0.45747983,
          0.5175885, 0.052337497, 0.35976914, -0.07679722, -0.29760197, -0.02854929, -0.31244943,
          0.1699666, -0.7540095, -0.8722486, 0.53080255, 0.7771118, -0.18290393, -0.17886287,
          -0.47672275, 0.17736477, 0.500475, -0.008024982, 0.1082954, -0.4022094, 0.45952228]
    expect:
      blobs:
        b0:
          shape: [1, 1, 5, 7]
          values: [0, 1, 0.30345193, 0.40800026, 0.4569381, 0.8801539, 0.7254078, 0, 1,
            0.1564571, 0.13690877, 0.44058096, 0.64122456, 0.7918627, 0, 2, 0.568197,
            0.40800026, 0.4569381, 0.8801539, 0.7254078, 0, 2, 0.23633194, 0.13690877,
            0.44058096, 0.64122456, 0.7918627, 0, 3, 0.28595442, 0.25340682, 0.46865276,
            0.7470918, 0.7561762]
    recorded: [caffe-1.0+refinedet]
