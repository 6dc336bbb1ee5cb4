# yaml-language-server: $schema=../../schema.json
# A case marked `recorded` has the answer of the fork's own code. The others follow from the clauses.
format: 1
suite: layers
tags: [extension, fast-rcnn]
cases:
  - id: layers/fast-rcnn/smooth-l1-plain
    why: With no sigma and no weights, Fast R-CNN's loss equals SSD's.
    clauses: [LAY-RCNN-SMOOTH-L1]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      input: "target" input_shape { dim: 2 dim: 2 }
      layer { name: "smoothl1loss" type: "SmoothL1Loss" bottom: "x" bottom: "target" top: "y" }
    inputs: {x: [[0.5, 3], [0, -2]], target: [[0, 0], [0, 0]]}
    expect:
      blobs: {y: 2.0625}

  - id: layers/fast-rcnn/smooth-l1-sigma
    why: sigma narrows the quadratic part.
    clauses: [LAY-RCNN-SMOOTH-L1]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      input: "target" input_shape { dim: 2 dim: 2 }
      layer { name: "smoothl1loss" type: "SmoothL1Loss" bottom: "x" bottom: "target" top: "y"
              smooth_l1_loss_param { sigma: 2 } }
    inputs: {x: [[0.5, 3], [0, -2]], target: [[0, 0], [0, 0]]}
    expect:
      blobs: {y: 2.5625}

  - id: layers/fast-rcnn/smooth-l1-weights
    why: The inside weights scale differences, and the outside weights scale costs.
    clauses: [LAY-RCNN-SMOOTH-L1]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 }
      input: "target" input_shape { dim: 2 dim: 2 }
      input: "inside" input_shape { dim: 2 dim: 2 }
      input: "outside" input_shape { dim: 2 dim: 2 }
      layer { name: "smoothl1loss" type: "SmoothL1Loss" bottom: "x" bottom: "target"
                bottom: "inside" bottom: "outside" top: "y" }
    inputs:
      x: [[0.5, 3], [0, -2]]
      target: [[0, 0], [0, 0]]
      inside: [[2, 1], [1, 0]]
      outside: [[1, 2], [1, 1]]
    expect:
      blobs: {y: 2.75}

  - id: layers/fast-rcnn/roi-plain
    why: A region includes its far corner.
    clauses: [LAY-ROI-POOLING]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "roipooling" type: "ROIPooling" bottom: "x" bottom: "rois" top: "y"
              roi_pooling_param { pooled_h: 2 pooled_w: 2 } }
    inputs:
      x: [[[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]]]
      rois: [[0, 0, 0, 3, 3]]
    expect:
      blobs: {y: [[[[6, 8], [14, 16]]]]}

  - id: layers/fast-rcnn/roi-spatial-scale
    why: Corners are scaled, and halves then round away from zero.
    clauses: [LAY-ROI-POOLING]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "roipooling" type: "ROIPooling" bottom: "x" bottom: "rois" top: "y"
              roi_pooling_param { pooled_h: 2 pooled_w: 2 spatial_scale: 0.5 } }
    inputs:
      x: [[[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]]]
      rois: [[0, 1, 1, 5, 5]]
    expect:
      blobs: {y: [[[[11, 12], [15, 16]]]]}

  - id: layers/fast-rcnn/roi-outside
    why: A bin outside the map gives 0, and a negative maximum stays negative.
    clauses: [LAY-ROI-POOLING]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 4 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "roipooling" type: "ROIPooling" bottom: "x" bottom: "rois" top: "y"
              roi_pooling_param { pooled_h: 1 pooled_w: 2 } }
    inputs: {x: [[[[-1, -2, -3, -4]]]], rois: [[0, 2, 0, 5, 0]]}
    expect:
      blobs: {y: [[[[-3, 0]]]]}

  - id: layers/fast-rcnn/roi-image
    why: A region's first value chooses the image.
    clauses: [LAY-ROI-POOLING]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 1 dim: 1 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "roipooling" type: "ROIPooling" bottom: "x" bottom: "rois" top: "y"
              roi_pooling_param { pooled_h: 1 pooled_w: 1 } }
    inputs: {x: [[[[1]]], [[[2]]]], rois: [[1, 0, 0, 0, 0]]}
    expect:
      blobs: {y: [[[[2]]]]}

  - id: layers/fast-rcnn/roi-float32
    why: In float32, the last of 7 bins over 57 cells ends one cell past the region.
    clauses: [LAY-ROI-POOLING]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 1 dim: 58 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "roipooling" type: "ROIPooling" bottom: "x" bottom: "rois" top: "y"
              roi_pooling_param { pooled_h: 1 pooled_w: 7 } }
    inputs:
      x:
        shape: [1, 1, 1, 58]
        values: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
          20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38,
          39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57]
      rois: [[0, 0, 0, 56, 0]]
    expect:
      blobs: {y: [[[[8, 16, 24, 32, 40, 48, 57]]]]}

  - id: layers/fast-rcnn/roi-no-such-image
    why: A region in an image outside the batch aborts the pass.
    clauses: [LAY-ROI-POOLING]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 4 dim: 4 }
      input: "rois" input_shape { dim: 1 dim: 5 }
      layer { name: "roipooling" type: "ROIPooling" bottom: "x" bottom: "rois" top: "y"
              roi_pooling_param { pooled_h: 1 pooled_w: 1 } }
    inputs:
      x: [[[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]]]
      rois: [[1, 0, 0, 0, 0]]
    expect: {rejected: the batch has no image 1}

  - id: layers/fast-rcnn/dropout-plain
    why: Fast R-CNN's Dropout copies by default.
    clauses: [LAY-SCALE-TRAIN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      layer { name: "dropout" type: "Dropout" bottom: "x" top: "y" }
    inputs: {x: [[4, -8]]}
    expect:
      blobs: {y: [[4, -8]]}

  - id: layers/fast-rcnn/dropout-scale-train
    why: Without scale_train, TEST multiplies by the share that is kept.
    clauses: [LAY-SCALE-TRAIN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 }
      layer { name: "dropout" type: "Dropout" bottom: "x" top: "y"
              dropout_param { dropout_ratio: 0.25 scale_train: false } }
    inputs: {x: [[4, -8]]}
    expect:
      blobs: {y: [[3, -6]]}

  - id: layers/fast-rcnn/roi-pooling-recorded
    why: A generated net with ROIPooling, as the layer code behind `fast-rcnn` computed
      it.
    clauses: [LAY-ROI-POOLING]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 2, 4, 8] } } }
      layer { name: "in_rois" type: "Input" top: "rois" input_param { shape { dim: [5, 6] } } }
      layer { name: "l0" type: "ROIPooling" bottom: "data" bottom: "rois" top: "b0"
              roi_pooling_param { pooled_h: 2 pooled_w: 1 spatial_scale: 0.5 } }
    inputs:
      data:
        shape: [1, 2, 4, 8]
        values: [-0.017763617, -0.4569496, -0.22260879, -0.47587004, 0.71437204, -0.3603195,
          0.19032015, -0.87519914, 0.739917, 0.3638514, 1.7037514, 0.16908136, 2.183015,
          1.5507818, -0.13659152, 0.9705959, 0.21413592, -1.434451, 0.9426466, -0.28949308,
          -1.6726536, 0.78393483, 0.021400502, 0.08799605, -0.51490396, -0.36002225, 0.010157423,
          0.4388091, -0.17165412, -0.45025116, 0.5947142, 0.3423989, 0.81602407, 0.20014124,
          -1.5867385, -1.4126357, -1.1633608, -1.1920947, 0.002055162, 1.5515182, 0.7010809,
          -0.24358891, 0.8387163, -1.7350981, 1.9350951, -1.5135452, -0.830266, 0.5690492,
          -0.8386057, -1.0172141, -1.4774449, 0.04325384, 0.1583982, 2.5554419, 0.6676044,
          -0.24755107, 1.2332792, 0.744784, -2.1432781, -0.063604146, -1.3511817, 0.19557823,
          1.0028481, -0.64746785]
      rois:
        - [0, 27.53898, 6.168047, 28.615973, 6.729454, -1.3561177]
        - [0, -5, -1, -1, 1, -1.9499546]
        - [0, 8.658014, 0.71946806, 3.5531301, 1.6891259, -1.2545257]
        - [0, 1.2817973, 8.114658, 24.713488, 11.831522, -1.5801809]
        - [0, 15, 6, 15, 8, 0.63542104]
    expect:
      blobs:
        b0:
          shape: [5, 2, 2, 1]
          values: [0, 0, 0, 0, 0, 0, 0, 0, 0.71437204, 2.183015, -1.1633608, 1.9350951,
            0, 0, 0, 0, 0, 0, 0, 0]
    recorded: [caffe-1.0+fast-rcnn]

  - id: layers/fast-rcnn/dropout-recorded
    why: A generated net with Dropout, as the layer code behind `fast-rcnn` computed it.
    clauses: [LAY-SCALE-TRAIN]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      layer { name: "in_data" type: "Input" top: "data"
              input_param { shape { dim: [1, 1, 9, 2] } } }
      layer { name: "l0" type: "Dropout" bottom: "data" top: "b0"
              dropout_param { dropout_ratio: 0.1 scale_train: false } }
    inputs:
      data:
        shape: [1, 1, 9, 2]
        values: [-0.47361156, -0.92964596, 0.9451601, 1.1408466, 0.0014661495, -0.19989327,
          -1.3570765, -0.43381274, -1.9857955, 0.7020752, 0.8244395, 0.40811574, -0.9674114,
          -1.0954131, 0.98827904, 0.13284555, 0.31711093, -0.8673021]
    expect:
      blobs:
        b0:
          shape: [1, 1, 9, 2]
          values: [-0.4262504, -0.83668137, 0.85064405, 1.0267619, 0.0013195345, -0.17990394,
            -1.2213688, -0.39043146, -1.787216, 0.63186765, 0.7419956, 0.36730415, -0.87067026,
            -0.98587173, 0.88945115, 0.119560994, 0.28539982, -0.7805719]
    recorded: [caffe-1.0+fast-rcnn]

  - id: layers/fast-rcnn/proposal-plain
    why: Three anchors are moved clear of the edges and of each other, and sorted by their scores.
    clauses: [LAY-PROPOSAL]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "scores" input_shape { dim: [1, 6, 1, 1] }
      input: "offsets" input_shape { dim: [1, 12, 1, 1] }
      input: "im_info" input_shape { dim: [1, 3] }
      layer { name: "proposal" type: "Python" bottom: "scores" bottom: "offsets" bottom: "im_info"
              top: "rois" top: "odds"
              python_param { module: "rpn.proposal_layer" layer: "ProposalLayer"
                             param_str: "{feat_stride: 16, scales: [2]}" } }
    inputs:
      scores: [[[[0.8]], [[0.1]], [[0.5]], [[0.2]], [[0.9]], [[0.5]]]]
      offsets: [[[[1]], [[1]], [[0]], [[0]], [[3]], [[1]],
                [[0]], [[0]], [[2]], [[2]], [[0]], [[0]]]]
      im_info: [[200, 200, 1]]
    expect:
      blobs:
        rois: [[0, 88, 24, 120, 56], [0, 41, 74, 63, 118], [0, 31, 20, 77, 44]]
        odds: [[0.9], [0.5], [0.2]]

  - id: layers/fast-rcnn/proposal-clipped-and-too-small
    why: Boxes are clipped to the picture, and the least side grows with the picture's scale.
    clauses: [LAY-PROPOSAL]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "scores" input_shape { dim: [1, 6, 1, 1] }
      input: "offsets" input_shape { dim: [1, 12, 1, 1] }
      input: "im_info" input_shape { dim: [1, 3] }
      layer { name: "proposal" type: "Python" bottom: "scores" bottom: "offsets" bottom: "im_info"
              top: "rois"
              python_param { module: "rpn.proposal_layer" layer: "ProposalLayer"
                             param_str: "{feat_stride: 16, scales: [2]}" } }
    inputs:
      scores: [[[[0]], [[0]], [[0]], [[0.9]], [[0.5]], [[0.2]]]]
      offsets: [[[[0]], [[0]], [[0]], [[0]], [[0]], [[0]],
                [[0]], [[0]], [[0]], [[0]], [[0]], [[0]]]]
      im_info: [[23, 100, 1.375]]
    expect:
      blobs:
        rois: [[0, 0, 0, 24, 22]]

  - id: layers/fast-rcnn/proposal-suppressed
    why: A box that overlaps a better one by 0.78 goes, although the two have different positions.
    clauses: [LAY-PROPOSAL]
    dialects: [caffe-1.0+fast-rcnn]
    prototxt: |
      input: "scores" input_shape { dim: [1, 6, 1, 2] }
      input: "offsets" input_shape { dim: [1, 12, 1, 2] }
      input: "im_info" input_shape { dim: [1, 3] }
      layer { name: "proposal" type: "Python" bottom: "scores" bottom: "offsets" bottom: "im_info"
              top: "rois"
              python_param { module: "rpn.proposal_layer" layer: "ProposalLayer"
                             param_str: "{feat_stride: 4, scales: [2]}" } }
    inputs:
      scores: [[[[0, 0]], [[0, 0]], [[0, 0]], [[0.1, 0.2]], [[0.8, 0.9]], [[0.3, 0.4]]]]
      offsets: [[[[0, 0]], [[0, 0]], [[-3, -3]], [[0, 0]], [[1, 1]], [[1, 1]],
                [[0, 0]], [[0, 0]], [[0, 0]], [[0, 0]], [[0, 0]], [[-3, -3]]]]
      im_info: [[100, 100, 1]]
    expect:
      blobs:
        rois: [[0, 28, 24, 60, 56]]
