# LRN, BatchNorm, MVN and Softmax.
format: 1
suite: layers
cases:
  - id: layers/lrn/defaults
    why: Seven channels, so the window of five is cut at both ends.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 7 dim: 1 dim: 2 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 7, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 7, 1, 2]
          values: [0.17619495, 0.75403374, 1.0466443, -0.17054746, -0.1179536, 0.70549446,
            0.7947094, 0.06658465, -0.58967125, 0.851537, -0.26472664, 0.34304973, -0.15889087,
            0.09797548, -0.22532573, -0.75125736, 0.3757787, 0.5978153, 0.46980748, 0.6484869,
            -1.0638189, -0.6599641, -0.010369775, -0.61738896, -0.5604441, -0.8320007, 0.05604337,
            0.4646985]
    recorded: [caffe-1.0]

  - id: layers/lrn/alpha-and-beta
    why: Alpha is divided by the size of the window, even where the window is cut.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 2 dim: 2 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { local_size: 3 alpha: 0.6 beta: 1.5 } }
    inputs:
      x: {shape: [1, 4, 2, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 4, 2, 2]
          values: [0.25689673, 0.5844114, 0.59119385, -0.21874283, -0.17585978, 0.47819272,
            0.46415555, 0.08610475, -0.6834882, 0.639712, -0.20909406, 0.25674903, -0.14545259,
            0.08313254, -0.24062726, -0.81241924]
    recorded: [caffe-1.0]

  - id: layers/lrn/k
    why: Several runtimes ignore `k`.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 4 dim: 1 dim: 2 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { local_size: 3 alpha: 1 k: 2 } }
    inputs:
      x: {shape: [1, 4, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 4, 1, 2]
          values: [0.11110413, 0.51985234, 0.783162, -0.10545117, -0.07943067, 0.5474214, 0.7018417,
            0.04828308]
    recorded: [caffe-1.0]

  - id: layers/lrn/small-alpha
    why: AlexNet's settings, which show only on large values.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 6 dim: 1 dim: 2 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { local_size: 5 alpha: 0.0001 beta: 0.75 } }
    inputs:
      x: {shape: [1, 6, 1, 2], uniform: [-200, 200], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 6, 1, 2]
          values: [17.619495, 75.40337, 104.66444, -17.054745, -11.79536, 70.549446, 79.47093,
            6.658464, -59.142025, 85.27413, -26.55166, 34.361656]
    recorded: [caffe-1.0]

  - id: layers/lrn/size-one
    why: A window of one channel.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 2 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { local_size: 1 alpha: 1 } }
    inputs:
      x: {shape: [1, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 1, 2]
          values: [0.2529157, 0.5920151, 0.60479873, -0.21463755, -0.21497631, 0.60155606]
    recorded: [caffe-1.0]

  - id: layers/lrn/size-beyond-channels
    why: The divisor is `local_size`, though there are fewer channels.
    clauses: [LAY-LRN-ACROSS]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { local_size: 7 alpha: 1 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [0.26285735, 0.8093627, 1.1961719, -0.22118889, -0.22010347, 0.8657148, 0.9583254,
            0.091699]
    recorded: [caffe-1.0]

  - id: layers/lrn/within
    why: Alpha is divided by the window's area, at the edges too.
    clauses: [LAY-LRN-WITHIN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 4 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { norm_region: WITHIN_CHANNEL local_size: 3 alpha: 2 beta: 0.5 } }
    inputs:
      x: {shape: [2, 2, 2, 4], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 4]
          values: [0.21831381, 0.58938813, 1.1323026, -0.1465005, -0.18280496, 0.63042444,
            0.9071559, 0.06073519, -0.70492494, 0.95116806, -0.28647068, 0.34650835, -0.1480964,
            0.09731467, -0.19136712, -1.0944296, 0.352391, 0.7486423, 0.41120067, 1.048994,
            -1.0524106, -0.99372166, -0.009323723, -1.0287048, -0.45500365, -0.960592, 0.036891557,
            0.77287585, -0.97422457, 1.0575843, 0.23259942, 0.31307966]
    recorded: [caffe-1.0]

  - id: layers/lrn/within-ignores-k
    why: The constant is 1, whatever `k` says.
    clauses: [LAY-LRN-WITHIN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 3 dim: 6 }
      layer { name: "lrn" type: "LRN" bottom: "x" top: "y"
              lrn_param { norm_region: WITHIN_CHANNEL alpha: 1 k: 3 } }
    inputs:
      x: {shape: [1, 1, 3, 6], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 1, 3, 6]
          values: [0.21757291, 0.7490027, 1.4195336, -0.16601221, -0.16971387, 0.8817967, 1.2334572,
            0.07029561, -0.6464455, 0.87718076, -0.2918869, 0.35359952, -0.14729656, 0.091663636,
            -0.19299094, -0.9934486, 0.4425437, 1.0577445]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/stored
    why: The stored statistics are used, not the batch's.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [1]]
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 2]
          values: [-0.3668764, -0.008436461, 5.492766, 2.5136502, -1.0743132, -0.6494738,
            0.25469708, -0.4538651, 1.6150649, 4.491478, -1.1278099, -0.8594391]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/factor
    why: Both the mean and the variance are divided by the third blob.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
    weights:
      bn: [[1000, -2000, 500], [4000, 500, 9000], [999.98]]
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 2]
          values: [-0.36688274, -0.00844639, 5.492768, 2.5136817, -0.24098118, 0.18385391,
            0.2546845, -0.45387056, 1.6151053, 4.4914894, -0.29447734, -0.026109241]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/factor-below-one
    why: A factor under 1 divides too.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { moving_average_fraction: 0.5 } }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [0.25]]
    inputs:
      x: {shape: [1, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 1, 2]
          values: [-0.9334382, -0.75421804, 6.9890337, 5.4994645, -2.0371566, -1.8247368]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/factor-zero
    why: A factor of 0 makes both statistics 0, whatever is stored.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [0]]
    inputs:
      x: {shape: [1, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 1, 2]
          values: [84.19447, 310.8921, 595.7766, -70.380646, -70.5002, 332.53802]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/eps
    why: Eps goes inside the root, and is not divided by the factor.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" batch_norm_param { eps: 0.5 } }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [2]]
    inputs:
      x: {shape: [1, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 1, 2]
          values: [-0.14783883, 0.3055564, 3.3301692, 0.89770675, -0.7705227, -0.2005406]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/default-eps
    why: Variances near 0 show that eps is 1e-5.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
    weights:
      bn: [[0, 0, 0], [0, 1e-05, 0.001], [1]]
    inputs:
      x: {shape: [1, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 1, 2]
          values: [84.19447, 310.8921, 421.27768, -49.76663, -7.015032, 33.08877]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/two-axes
    why: A bottom of two axes has statistics for each column.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 3 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [2]]
    inputs:
      x: {shape: [3, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          - [-0.16528842, 3.9661748, 0.18102434]
          - [-0.51092803, 1.5540866, -0.21138814]
          - [0.7137481, 2.1844938, -1.1115543]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/five-axes
    why: The channels are axis 1 at any rank.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 3 dim: 2 dim: 1 dim: 3 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [2]]
    inputs:
      x: {shape: [1, 3, 2, 1, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 3, 2, 1, 3]
          values: [-0.16528842, 0.34162155, 0.97864115, -0.51092803, -0.5111953, 0.39002326,
            5.0186887, 2.1844938, 0.28406373, 4.3518853, 1.2331127, 2.8433058, -0.7920758,
            -0.65038854, -0.8278507, -1.3349502, -0.43306068, -0.11247588]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/batch-statistics
    why: The stored statistics are ignored, and the variance is the biased one.
    clauses: [LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { use_global_stats: false } }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [1]]
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 2]
          values: [-0.7856112, 0.47569513, 1.2763056, -0.65915453, -0.77344793, 1.4686655,
            1.4016298, -1.0917138, -1.2429439, 0.6257928, -1.0557797, 0.36056212]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/batch-statistics-eps
    why: Eps goes inside the root here too.
    clauses: [LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 4 dim: 3 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { use_global_stats: false eps: 0.5 } }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [1]]
    inputs:
      x: {shape: [4, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          - [-0.42026004, 0.9809126, 1.0274694]
          - [-0.91405165, -0.38539624, 0.34822053]
          - [0.8355592, -0.02830692, -1.2099279]
          - [0.4987526, -0.5672094, -0.165762]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/train-phase
    why: The TRAIN phase uses the batch's statistics unless told otherwise.
    clauses: [LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [1]]
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    phase: TRAIN
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 2]
          values: [-0.7856112, 0.47569513, 1.2763056, -0.65915453, -0.77344793, 1.4686655,
            1.4016298, -1.0917138, -1.2429439, 0.6257928, -1.0557797, 0.36056212]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/stored-in-train-phase
    why: A stated `use_global_stats` wins over the phase.
    clauses: [LAY-BATCHNORM]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { use_global_stats: true } }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [1]]
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    phase: TRAIN
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 2]
          values: [-0.3668764, -0.008436461, 5.492766, 2.5136502, -1.0743132, -0.6494738,
            0.25469708, -0.4538651, 1.6150649, 4.491478, -1.1278099, -0.8594391]
    recorded: [caffe-1.0]

  - id: layers/batch-norm/own-phase
    why: A layer's own `phase` chooses its statistics, and does not remove it.
    clauses: [LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 1 dim: 2 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y" phase: TRAIN }
    weights:
      bn: [[1, -2, 3], [4, 0.5, 9], [1]]
    inputs:
      x: {shape: [2, 3, 1, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 2]
          values: [-0.7856112, 0.47569513, 1.2763056, -0.65915453, -0.77344793, 1.4686655,
            1.4016298, -1.0917138, -1.2429439, 0.6257928, -1.0557797, 0.36056212]
    recorded: [caffe-1.0]

  - id: layers/mvn/defaults
    why: Each channel of each sample has its own mean and biased variance.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 2 dim: 3 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 2, 2, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 2, 3]
          values: [-0.47001827, 0.47381994, 1.6599151, -1.11358, -1.1140778, 0.56394124, 1.4326242,
            -0.28342396, -1.434096, 1.0288882, -0.85946596, 0.11547359, -0.26696905, 0.1102528,
            -0.3622145, -1.7122939, 0.688857, 1.5423678, 0.91725314, 1.5516242, -1.01055,
            -0.96216446, 0.3354633, -0.8316261]
    recorded: [caffe-1.0]

  - id: layers/mvn/across-channels
    why: The channels of a sample share their statistics, and samples do not.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 3 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" mvn_param { across_channels: true } }
    inputs:
      x: {shape: [2, 2, 1, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 1, 3]
          values: [-0.47001827, 0.47381994, 1.6599151, -1.11358, -1.1140778, 0.56394124, 1.4326242,
            -0.28342396, -1.434096, 1.0288882, -0.85946596, 0.11547359]
    recorded: [caffe-1.0]

  - id: layers/mvn/mean-only
    why: The variance is left alone.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 4 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" mvn_param { normalize_variance: false } }
    inputs:
      x: {shape: [2, 2, 1, 4], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 1, 4]
          values: [-2.5, 1.5, 5.5, -4.5, -3.75, 2.25, 4.25, -2.75, -4.5, 5.5, -2.5, 1.5, 0.75, 2.75,
            0.75, -4.25]
    recorded: [caffe-1.0]

  - id: layers/mvn/mean-only-across-channels
    why: Both options at once.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 2 dim: 1 dim: 4 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y"
              mvn_param { normalize_variance: false across_channels: true } }
    inputs:
      x: {shape: [2, 2, 1, 4], integers: [-9, 9], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 2, 1, 4]
          values: [-2.125, 1.875, 5.875, -4.125, -4.125, 1.875, 3.875, -3.125, -3.375, 6.625,
            -1.375, 2.625, -0.375, 1.625, -0.375, -5.375]
    recorded: [caffe-1.0]

  - id: layers/mvn/eps
    why: Eps is added after the root is taken.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" mvn_param { eps: 0.1 } }
    inputs:
      x: {shape: [1, 2, 2, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 2]
          values: [-0.51649237, 0.28588322, 1.2942063, -1.063597, -1.0368234, 0.55429673, 1.1258396,
            -0.64331275]
    recorded: [caffe-1.0]

  - id: layers/mvn/default-eps
    why: Tiny values show that eps is 1e-9, and a constant channel gives 0.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" }
    inputs:
      x: [[[[-1e-08, 1e-08]], [[2, 2]]]]
    expect:
      blobs: {y: [[[[-0.9090909, 0.9090909]], [[0, 0]]]]}
    recorded: [caffe-1.0]

  - id: layers/mvn/two-axes
    why: The top has four axes, whatever the bottom has.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" mvn_param { across_channels: true } }
    inputs:
      x: {shape: [2, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 1, 1]
          values: [-1.1757787, -0.092668094, 1.2684467, -0.7067921, -0.7074214, 1.4142135]
    recorded: [caffe-1.0]

  - id: layers/softmax/two-axes
    why: Each sample sums to 1.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 4 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 4], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          - [0.114900276, 0.23531978, 0.5793051, 0.0704748]
          - [0.0861967, 0.30832386, 0.48734283, 0.11813663]
    recorded: [caffe-1.0]

  - id: layers/softmax/four-axes
    why: Each pixel is normalised over the channels alone.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 dim: 2 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 3, 2, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 2, 2]
          values: [0.5159871, 0.30454752, 0.5583068, 0.2339413, 0.3163643, 0.32612395, 0.38386557,
            0.32050633, 0.16764863, 0.36932847, 0.057827614, 0.44555238, 0.29826978, 0.23275563,
            0.20229954, 0.0513847, 0.6387961, 0.728564, 0.5406152, 0.90551037, 0.06293406,
            0.03868035, 0.25708523, 0.04310487]
    recorded: [caffe-1.0]

  - id: layers/softmax/three-axes
    why: The default axis is 1 at any rank.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 3 dim: 2 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 3, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [2, 3, 2]
          values: [0.15026449, 0.42188165, 0.75760466, 0.12634732, 0.09213082, 0.45177096,
            0.80361736, 0.18706279, 0.07532131, 0.5528916, 0.12106131, 0.26004562]
    recorded: [caffe-1.0]

  - id: layers/softmax/axis-0
    why: Softmax may run across the batch.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 2 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" softmax_param { axis: 0 } }
    inputs:
      x: {shape: [3, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs: {y: [[0.15026449, 0.42188165], [0.75760466, 0.12634732], [0.09213082, 0.45177096]]}
    recorded: [caffe-1.0]

  - id: layers/softmax/axis-2
    why: The axes after `axis` are not flattened into it.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 3 dim: 2 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" softmax_param { axis: 2 } }
    inputs:
      x: {shape: [1, 2, 3, 2], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 2, 3, 2]
          values: [0.15026449, 0.42188165, 0.75760466, 0.12634732, 0.09213082, 0.45177096,
            0.80361736, 0.18706279, 0.07532131, 0.5528916, 0.12106131, 0.26004562]
    recorded: [caffe-1.0]

  - id: layers/softmax/negative-axis
    why: An axis of -1 normalises each row.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 3 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" softmax_param { axis: -1 } }
    inputs:
      x: {shape: [1, 2, 2, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs:
        y:
          shape: [1, 2, 2, 3]
          values: [0.12361179, 0.25316125, 0.6232269, 0.17936417, 0.17929637, 0.6413395, 0.74842596,
            0.1814257, 0.07014834, 0.595027, 0.12510948, 0.27986348]
    recorded: [caffe-1.0]

  - id: layers/softmax/large-scores
    why: Each sample's own maximum is subtracted, so none overflows or vanishes.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 3 dim: 3 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    inputs:
      x: [[1000, 1001, 999], [-1000, -1001, -999], [0, -.inf, 1]]
    expect:
      blobs:
        y:
          - [0.24472848, 0.66524094, 0.09003057]
          - [0.24472848, 0.09003057, 0.66524094]
          - [0.26894143, 0, 0.7310586]
    recorded: [caffe-1.0]

  - id: layers/softmax/large-scores-by-pixel
    why: The maximum is taken for each pixel, not for the sample.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 2 dim: 1 dim: 2 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    inputs:
      x: [[[[500, -500]], [[501, -502]]]]
    expect:
      blobs: {y: [[[[0.26894143, 0.880797]], [[0.7310586, 0.11920292]]]]}
    recorded: [caffe-1.0]

  - id: layers/softmax/one-class
    why: A single channel gives 1 everywhere.
    clauses: [LAY-SOFTMAX]
    prototxt: |
      input: "x" input_shape { dim: 2 dim: 1 dim: 1 dim: 3 }
      layer { name: "softmax" type: "Softmax" bottom: "x" top: "y" }
    inputs:
      x: {shape: [2, 1, 1, 3], uniform: [-2, 2], seed: 1}
    expect:
      blobs: {y: [[[[1, 1, 1]]], [[[1, 1, 1]]]]}
    recorded: [caffe-1.0]

  - id: layers/mvn/large-mean
    why: Far from 0, the mean of squares less the squared mean loses the variance in float32.
    clauses: [LAY-MVN]
    prototxt: |
      input: "x" input_shape { dim: 1 dim: 1 dim: 2 dim: 2 }
      layer { name: "mvn" type: "MVN" bottom: "x" top: "y" }
    inputs:
      x: [[[[10000, 10001], [10002, 10005]]]]
    expect:
      blobs: {y: [[[[-1.069045, -0.5345225], [0, 1.6035674]]]]}
    recorded: [caffe-1.0]

  - id: layers/batch-norm/batch-statistics-large-mean
    why: The variance is taken after the mean is subtracted, so a large mean does not spoil it.
    clauses: [LAY-BATCHNORM-BATCH]
    prototxt: |
      input: "x" input_shape { dim: 4 dim: 1 }
      layer { name: "bn" type: "BatchNorm" bottom: "x" top: "y"
              batch_norm_param { use_global_stats: false } }
    weights:
      bn: [[0], [1], [1]]
    inputs:
      x: [[10000], [10001], [10002], [10005]]
    expect:
      blobs: {y: [[-1.0690434], [-0.5345217], [0], [1.6035652]]}
    recorded: [caffe-1.0]
