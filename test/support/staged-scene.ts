// A scene whose every place can be worked out by hand.
import { buildGxt } from './gxt-builder.js';
import { buildIfp } from './ifp-builder.js';
import { cubeDff, plainTxd, skinnedDff } from './model-builder.js';

const held = (name, position, tracks = []) => ({
  name,
  tracks: [
    { bone: 'Root', ...(tracks.length > 0 && { boneId: 0 }), keys: [{ seconds: 0, position }] },
    ...tracks,
  ],
});

/** It looks along Y from five metres back, 60° wide: from x = 0, and after a cut at two seconds from x = 2. */
function camera() {
  const block = (first, second = first) => [
    '4,',
    ...[0, 2, 2, 4].map((seconds, key) => `${seconds}.0f,${`${key < 2 ? first : second},`.repeat(3)}`),
    ';',
  ];
  return [...block(60), ...block(0), ...block('0,-5,1', '2,-5,1'), ...block('0,0,1', '2,0,1'), ';\r\n'].join(
    '\r\n',
  );
}

/** Before the offset and the game's lift of 1, a red box is at (1, 0, 0.5), and a green head at (-0.5, 0, -0.5). */
export const stagedScene = () => ({
  'pair.cut':
    'info\noffset 100 200 10\nend\nmodel\n1, csbox, csbox\n1, csman, csman\nend\ntext\n0,1500,HI\nend\n',
  'pair.dat': camera(),
  'pair.ifp': buildIfp({
    name: 'pair',
    animations: [
      held('csbox', [1, 0, 0.5]),
      held('csman', [-0.5, 0, -1.5], [{ bone: 'Other name', boneId: 5, keys: [{ seconds: 0 }] }]),
    ],
  }),
  'csbox.dff': cubeDff({ texture: 'Paint' }, 0.2),
  'csbox.txd': plainTxd({ paint: [255, 0, 0] }),
  'csman.dff': skinnedDff({ colour: [0, 255, 0, 255] }, 0.2),
  'american.gxt': buildGxt('SAN_ANDREAS', { MAIN: { HI: '~z~Hello there.' } }),
});
