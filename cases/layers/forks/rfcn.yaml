# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, rfcn]
cases:
  - id: layers/rfcn/psroi-plain
    why: Each bin reads a channel of its own.
    clauses: [LAY-PSROI-POOLING]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 2 dim: 2 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "psroipooling" type: "PSROIPooling" bottom: "x" bottom: "rois" top: "y"
              psroi_pooling_param { spatial_scale: 1 output_dim: 1 group_size: 2 } }
    inputs:
      x:
        shape: [1, 4, 2, 2]
        values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
      rois: [[0, 0, 0, 1, 1]]
    expect:
      blobs: {y: [[[[0, 5], [10, 15]]]]}

  - id: layers/rfcn/psroi-spatial-scale
    why: Scaled corners keep their fractions, and a bin takes the mean of the cells that
      it touches.
    clauses: [LAY-PSROI-POOLING]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 4 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "psroipooling" type: "PSROIPooling" bottom: "x" bottom: "rois" top: "y"
              psroi_pooling_param { spatial_scale: 0.5 output_dim: 1 group_size: 1 } }
    inputs: {x: [[[[1, 2, 4, 9]]]], rois: [[0, 1, 0, 4, 0]]}
    expect:
      blobs: {y: [[[[2.3333333]]]]}

  - id: layers/rfcn/psroi-output-dim
    why: One output's bins are consecutive channels.
    clauses: [LAY-PSROI-POOLING]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 8 dim: 1 dim: 1 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "psroipooling" type: "PSROIPooling" bottom: "x" bottom: "rois" top: "y"
              psroi_pooling_param { spatial_scale: 1 output_dim: 2 group_size: 2 } }
    inputs:
      x: [[[[0]], [[1]], [[2]], [[3]], [[4]], [[5]], [[6]], [[7]]]]
      rois: [[0, 0, 0, 0, 0]]
    expect:
      blobs: {y: [[[[0, 1], [2, 3]], [[4, 5], [6, 7]]]]}

  - id: layers/rfcn/psroi-pooling-recorded
    why: A generated net with PSROIPooling, as the layer code behind `rfcn` computed it.
    clauses: [LAY-PSROI-POOLING]
    dialects: [caffe-1.0+rfcn]
    prototxt: |
      input: "data"
      input_shape { dim: 1 dim: 3 dim: 5 dim: 9 }
      input: "rois"
      input_shape { dim: 5 dim: 5 }
      layer { name: "l0" type: "PSROIPooling" bottom: "data" bottom: "rois" top: "b0"
              psroi_pooling_param { spatial_scale: 0.5 output_dim: 3 group_size: 1 } }
    inputs:
      data:
        shape: [1, 3, 5, 9]
        values: [-0.06244049, 0.9510236, 1.3526348, -1.3059279, -0.67266107, -1.0848252,
          1.5177085, -0.68652195, -1.2031227, 0.9559729, -0.1737557, 0.062270902, 0.10772897,
          0.49592838, -0.06348209, 1.2699132, -0.47376186, 1.3871099, 1.5370438, 0.7759695,
          -2.9740646, -0.17906846, -0.11905748, 0.6339425, 0.4356036, -1.2809124, -1.9870315,
          0.43845013, -2.9681613, -0.3004467, 0.93941534, 0.067376345, -0.734301, 0.33146846,
          -0.27156067, -1.1659672, -0.016697813, 0.6064418, -0.318264, -0.6778055, 0.16464542,
          0.43115512, 0.07046414, -0.31829983, -0.28445438, 1.079692, -1.0271767, 1.1721003,
          -0.30249414, 0.27973104, 0.82846713, -0.42294598, -0.20367348, 0.61452484, -0.7010832,
          0.6161469, 0.89941233, -1.3211732, 0.31041265, -0.2250595, 2.2501965, 1.7999728,
          0.9608851, 0.22658174, 2.5380485, 0.16061616, -2.2730958, 2.1775334, 1.0233179,
          0.045763593, -1.1777496, 0.0146923885, 1.5751755, 0.3899356, 0.999446, -0.3831449,
          0.73146313, 0.32806545, 0.69740736, 0.9853116, -0.2926213, -0.5514167, -0.07590583,
          0.059571758, -0.40143505, 0.47522834, 0.8464988, -1.0388256, -1.3115305, -0.7920968,
          0.97264254, -1.2190684, 0.124943726, -1.7506944, -0.46284896, -1.0979655, -1.2454263,
          -0.94262606, -0.15237455, 0.03231059, -0.43099716, 0.08033927, 1.2100772, -0.9068976,
          -1.4567289, 0.7525074, -0.4765994, -0.07852885, 0.07074312, 0.30664903, -0.7695505,
          -0.77102464, -1.2818646, -1.2001696, -1.0585932, 0.17414099, 0.92122453, 0.6425798,
          -1.924909, -0.30541897, -0.71460205, -1.1565751, 0.27548578, 1.9869365, 0.5124055,
          -1.1585009, 0.2300921, -0.44466874, -0.3339924, -0.08507149, -1.0391734, 1.1854846,
          0.57373875, 0.7921306, -1.1082768]
      rois:
        - [0, 5, -5, 17, 3]
        - [0, 11.173015, 6.6856484, 9.471731, 9.435382]
        - [0, 6, 7, 10, 8]
        - [0, 3.6803958, 10.347128, 13.250324, 13.986637]
        - [0, 21.240746, -8.750746, 33.044655, 9.146212]
    expect:
      blobs:
        b0:
          shape: [5, 3, 1, 1]
          values: [0.050213706, 0.47431114, -0.4573445, -0.15157293, 0.5872821, 0.7304852,
            0.03174763, 0.26611266, -0.25574195, 0, 0, 0, 0, 0, 0]
    recorded: [caffe-1.0+rfcn]
