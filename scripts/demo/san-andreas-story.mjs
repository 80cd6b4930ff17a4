// "The Sorrel Light": Mara and her brother Teo find the lens that the harbour master had written off.
//   cast:    [model, { animation: motion }]
//   lines:   [start ms, duration ms, English, French, the model that says it]
//   attach:  [parent, child, bone id], counting the cast from 0
//   effects: [name, start ms, duration ms, parent counted from 1, bone or frame, position, direction]
import { orbit, still } from './camera.mjs';
import { bird, dangling, person, prop, talking, vehicle } from './motion.mjs';

const RIGHT_HAND = 24;
const UP = [0, 0, 1];

// prettier-ignore
export const SCENES = [
  {
    name: 'dock1a', mission: 'Low Tide', table: 'DOCK1', keyStem: 'DK1A',
    description: 'Teo shows Mara the crate that the tide left under pier nine.',
    offset: [2710.5, -2385.25, 12.625],
    cast: [
      ['csmara', { csmara: person([[0, -9, -2, 0, -75], [6, -1, 0, 0, -90], [16, -1, 0, 0, -90], [19, -0.4, 0.9, 0, -20]]) }],
      ['csteo', { csteo: person([[0, 1.2, 0.2, 0, 0], [4, 1.2, 0.2, 0, 90], [15, 1.2, 0.2, 0, 90], [18, 0.9, 1, 0, 30]]) }],
      ['cscrate', { cscrate: prop([[0, 0.2, 1.9, -0.6, 12]]) }],
      ['cslantern', { cslantern: dangling }],
    ],
    attach: [[0, 3, RIGHT_HAND]],
    effects: [
      ['lantern_glow', 0, -1, 4, 'Root', [0, 0, -0.15], UP],
      ['pier_spray', 3000, 2500, 0, 0, [2714, -2380.5, 11.5], UP],
    ],
    lines: [
      [1500, 2800, 'Teo, it is four in the morning.', 'Teo, il est quatre heures du matin.', 'csmara'],
      [4600, 2600, 'The tide keeps its own hours.', 'La marée a ses propres horaires.', 'csteo'],
      [7600, 3000, 'You dragged me out here for a crate?', "Tu m'as traînée ici pour une caisse ?", 'csmara'],
      [11400, 3200, 'Read the stencil. Sorrel Point lighthouse.', "Lis l'étiquette. Phare de la pointe Sorrel.", 'csteo'],
      [15400, 3000, 'That lens sank eleven years ago.', 'Cette lentille a coulé il y a onze ans.', 'csmara'],
      [18800, 2000, 'Then it swims very well.', 'Alors elle nage très bien.', 'csteo'],
    ],
    shots: [
      { until: 7, fov: [70, 62, 50], from: [[-18, -16, 9], [-9, -12, 5], [-2, -8, 2.4], [1.2, -6.2, 1.5]], at: [[-9, -2, 1.2], [-3.4, -0.7, 1.3], [-0.1, 0.2, 1.15]] },
      { until: 11, fov: [38, 34], from: [[2.6, -0.6, 1.7], [2.3, -0.45, 1.7]], at: still([-1, 0, 1.6]) },
      { until: 15, fov: [45, 28], roll: [-6, 0], from: [[-0.9, -1.8, 0.5], [-0.1, -0.7, 0.55], [0.2, 0.6, 0.6]], at: still([0.2, 1.9, 0.5]) },
      { until: 22, fov: [48, 66], roll: [0, 3, 0], from: orbit([0.2, 1], { degrees: [60, 220], radius: [3, 9], height: [1.4, 5.5] }), at: [[0.1, 0.5, 1.4], [0.2, 1.4, 0.8]] },
    ],
  },
  {
    name: 'dock1b', mission: 'Low Tide', table: 'DOCK1', keyStem: 'DK1B',
    description: 'The crate leaves the docks in a borrowed fish van, by way of the gate.',
    offset: [2742, -2410.75, 12.625],
    cast: [
      ['csmara', { csmara: person([[0, -2, 3, 0, 180], [4, -1.1, 0.8, 0, 180], [5, -0.5, 0.8, 0.2, 0], [8, -0.5, 0.8, 0.2, 0], [16, 5.5, 58.8, 0.2, -8]]) }],
      ['csteo', { csteo: person([[0, 0.5, 0.8, 0.2, 0], [8, 0.5, 0.8, 0.2, 0], [16, 6.5, 58.8, 0.2, -8]]) }],
      ['csvan', { csvan: vehicle([[0, 0, 0, 0, 0], [8, 0, 0, 0, 0], [16, 6, 58, 0, -8]]) }],
      ['cscrate', { cscrate: prop([[0, 0, -1.4, 0.1, 0], [8, 0, -1.4, 0.1, 0], [16, 5.8, 56.6, 0.1, -8]]) }],
    ],
    // They travel further than 16-bit keys reach.
    uncompress: ['csmara', 'csteo', 'csvan', 'cscrate'],
    remove: [[[2745, -2381.75, 13.5], 'sorrel_gate']],
    effects: [['van_exhaust', 6500, 9500, 3, 'Root', [0.6, -2.4, -0.5], [0, -1, 0]]],
    lines: [
      [800, 2200, 'Whose van is this?', 'À qui est cette camionnette ?', 'csmara'],
      [3300, 2800, 'A friend of a friend. Mind the herring.', "À l'ami d'un ami. Attention aux harengs.", 'csteo'],
      [8600, 2200, 'The gate, Teo. The gate!', 'La barrière, Teo. La barrière !', 'csmara'],
      [12400, 2200, 'What gate?', 'Quelle barrière ?', 'csteo'],
    ],
    shots: [
      { until: 8, fov: [55, 44], from: orbit([0, 0], { degrees: [200, 80], radius: [7, 5], height: [2.4, 1.5] }), at: [[-1.6, 2.4, 1.4], [0, 0.8, 1.5]] },
      { until: 12, fov: [32, 50, 78], roll: [0, -4, -9], from: [[5.5, 30, 0.4], [6, 31, 0.5]], at: [[0, 0, 1.2], [0.9, 9, 1.2], [3, 29, 1.2]] },
      { until: 16, fov: [60, 42], roll: [5, 0], from: [[-4, 20, 3], [-7, 31, 7], [-3, 40, 13]], at: [[3, 29, 1], [5, 49, 1], [6, 58, 1]] },
    ],
  },
  {
    name: 'office1', mission: 'Paper Trail', table: 'PAPER', keyStem: 'OFF1',
    description: 'Mara asks the harbour master why he signed for a shipwreck that never happened.',
    offset: [318.25, 1122.5, 1082.875],
    extraColour: 4,
    cast: [
      ['csmara', { csmara: person([[0, 0, -4.5, 0, 0], [4, 0, -1, 0, 0], [17, 0, -1, 0, 0], [20, -0.5, -4, 0, 170]]) }],
      ['csmug', { csmug: prop([[0, 0.45, 0.4, -0.2, 0], [9, 0.45, 0.4, -0.2, 0], [10.5, 0.2, 0.3, -0.2, 70]]) }],
      ['csquill', { csquill: person([[0, 0, 1.1, -0.35, 150], [3, 0, 1.1, -0.35, 180]]), csquill_face: talking }],
    ],
    effects: [['mug_steam', 0, -1, 2, 'Root', [0, 0, 0.08], UP]],
    lines: [
      [1200, 2400, 'The office opens at nine, Miss Voss.', 'Le bureau ouvre à neuf heures, mademoiselle Voss.', 'csquill'],
      [4400, 3400, 'Lost with all cargo.\nThat is your signature.', "Perdu avec toute sa cargaison.\nC'est votre signature.", 'csmara'],
      [8400, 2600, 'I sign a great many things.', 'Je signe énormément de choses.', 'csquill'],
      [12300, 3400, 'The barge is moored behind your house.', 'La péniche est amarrée derrière chez vous.', 'csmara'],
      [16400, 2400, 'My wife grows tomatoes on it.', 'Ma femme y fait pousser des tomates.', 'csquill'],
    ],
    shots: [
      { until: 4, fov: [64, 56], from: [[2.6, 2.8, 2.5], [2.4, 1.4, 2.1], [1.7, 0.4, 1.7]], at: [[0, -4.5, 1.4], [0, -1, 1.5]] },
      { until: 8, fov: [36, 33], from: [[-0.6, 1.9, 1.4], [-0.5, 1.6, 1.4]], at: still([0, -1, 1.6]) },
      { until: 12, fov: [40, 40], from: [[0.7, -1.9, 1.7], [0.5, -1.7, 1.7]], at: [[0.4, 0.5, 0.9], [0, 1.1, 1.25]] },
      { until: 16, fov: [26, 40, 72], roll: [0, 8], from: [[-0.7, -3.2, 1.3], [-0.3, -1.6, 1.3], [0, -0.2, 1.3]], at: still([0, 1.1, 1.25]) },
      { until: 20, fov: [58, 66], from: orbit([0, 0], { degrees: [170, 100], radius: [2.6, 3.4], height: [1.5, 2.8] }), at: [[0, 0.4, 1.2], [-0.3, -2.5, 1.3]] },
    ],
  },
  {
    name: 'roof2a', mission: 'Paper Trail', table: 'PAPER', keyStem: 'RF2A',
    description: 'On the cannery roof, Quill offers Teo a bargain while the gulls circle.',
    offset: [2655.75, -2290, 31.25],
    cast: [
      ['csteo', { csteo: person([[0, 2, 4, 0, 0], [5, 2, 4, 0, 0], [7, 2, 4, 0, 130]]) }],
      ['csquill', { csquill: person([[0, -6, -3, 0, -50], [7, 0.4, 2.8, 0, -50]]) }],
      ['csgull', { 'csgull-1': bird([[0, -12, 10, 6, -90], [6, 3, 13, 4, -120], [12, 11, 3, 5, -200], [18, 2, -9, 8, -260]]) }],
      ['csgull', { 'csgull-2': bird([[0, 14, 14, 9, 120], [10, 4, 6, 2, 140], [13, 3.2, 5, 0.1, 170]]) }],
    ],
    effects: [['chimney_smoke', 0, -1, 0, 0, [2649.5, -2281, 36], [0.25, 0, 1]]],
    lines: [
      [2000, 3000, 'You can see the whole harbour from here.', "D'ici, on voit le port tout entier.", 'csquill'],
      [6400, 2400, 'All but the lighthouse.', 'Tout, sauf le phare.', 'csteo'],
      [9400, 3600, 'I hid the lens so the council could not sell it.', "J'ai caché la lentille pour que la mairie ne la vende pas.", 'csquill'],
      [13600, 3200, 'Then you can help carry it up the stairs.', "Alors aidez-nous à la monter là-haut.", 'csteo'],
    ],
    shots: [
      { until: 6, fov: [75, 55], roll: [-10, 4, 0], from: [[-16, 22, 14], [-2, 19, 8], [8, 12, 4], [6, 6.5, 2]], at: [[-2, 0, 1], [1.5, 3.5, 1.5]] },
      { until: 13, fov: [42, 36], from: orbit([1.2, 3.4], { degrees: [-10, -90], radius: [5, 4.4], height: [1.6, 1.6] }), at: [[1.4, 3.5, 1.35], [1.1, 3.3, 1.35]] },
      { until: 18, fov: [46, 70], from: [[4, 6, 1.2], [6.5, 7.5, 2.5], [8, 13, 7]], at: still([1.2, 3.4, 1.4]) },
    ],
  },
  {
    name: 'light3', mission: 'First Light', table: 'LIGHT', keyStem: 'LT3',
    description: 'The three of them set the lens in place, and Sorrel Point shines again.',
    offset: [2893, -2120.5, 44],
    extraColour: 9,
    cast: [
      ['csmara', { csmara: person([[0, -1.3, -0.6, 0, -65], [13, -1.3, -0.6, 0, -65], [17, -0.6, -2.4, 0, -180]]) }],
      ['csteo', { csteo: person([[0, 1.3, -0.5, 0, 70], [14, 1.3, -0.5, 0, 70], [18, 0.5, -2.4, 0, 180]]) }],
      ['csquill', { csquill: person([[0, 0.2, 2.6, -1.5, 180], [5, 0.1, 1.4, 0, 180]]) }],
      ['cslens', { cslens: prop([[0, 0, 0, 0.9, 0], [5, 0, 0, 0.4, 0], [11, 0, 0, 0.4, 0], [24, 0, 0, 0.4, 720]]) }],
      ['cslantern', { cslantern: dangling }],
      ['csgallery', { csgallery: prop([[0, -1.6, 0.3, -0.05, 0], [10, -1.6, 0.3, -0.05, 0], [10.5, -1.6, 0.3, -0.05, 90]]) }],
    ],
    attach: [[2, 4, RIGHT_HAND]],
    remove: [[[2893, -2120.5, 45.5], 'sorrel_tarp']],
    effects: [
      ['switch_sparks', 10200, 800, 1, RIGHT_HAND, [0.05, 0, 0], UP],
      ['lighthouse_beam', 11000, -1, 4, 'Root', [0, 0.4, 0], [0, 1, 0]],
    ],
    lines: [
      [1000, 3000, 'Two hundred and twelve steps. I counted.', "Deux cent douze marches. J'ai compté.", 'csquill'],
      [4600, 2600, 'A little to the left. There.', 'Un peu à gauche. Voilà.', 'csmara'],
      [7600, 2400, 'And if it does not light?', "Et si ça ne s'allume pas ?", 'csteo'],
      [13000, 2800, 'I had forgotten how far it reaches.', "J'avais oublié qu'il portait si loin.", 'csquill'],
      [17600, 3400, 'Come on. We owe someone a gate.', "Allez. On doit une barrière à quelqu'un.", 'csmara'],
    ],
    shots: [
      { until: 4.5, fov: [60, 52], roll: [12, 0], from: [[0.3, -0.8, 5.5], [1.4, -1.9, 4], [1.2, -3, 2.4]], at: [[0.2, 2, 0], [0, 0.4, 1.4]] },
      { until: 11, fov: [70, 60], from: orbit([0, 0], { degrees: [-115, -65], radius: [3.1, 3], height: [1.5, 1.6] }), at: [[0, 0, 1.35], [-0.2, 0, 1.4]] },
      { until: 24, fov: [40, 58, 80], roll: [0, -5, 0], from: orbit([0, 0], { degrees: [-90, 270], radius: [4, 30], height: [1.6, 14] }), at: still([0, 0, 1.4]) },
    ],
  },
];
