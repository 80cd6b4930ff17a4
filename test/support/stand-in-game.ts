import { buildGxt } from './gxt-builder.js';
import { buildIfp, simpleAnimation } from './ifp-builder.js';
import { buildImgV2 } from './img-builder.js';
import { bytesOf, cameraFile, classicCut } from './scene-text.js';
import { tempFolder } from './temp.js';

const archiveOf = (entries) =>
  buildImgV2(Object.entries(entries).map(([name, content]) => ({ name, bytes: bytesOf(content) })));

/** A San Andreas folder that holds these cutscene files and this English text. */
export const sanAndreasFolder = (entries, gxt, others = {}) =>
  tempFolder({
    ...others,
    'gta_sa.exe': 'MZ',
    'anim/cuts.img': archiveOf(entries),
    'text/american.gxt': gxt,
  });

const invented = (name) => ({
  [`${name}.cut`]: classicCut({
    info: ['offset 1 2 3'],
    model: ['1, csplay, csplay'],
    text: ['19580,900,INT1a17'],
  }),
  [`${name}.dat`]: cameraFile({ seconds: 30 }),
  [`${name}.ifp`]: buildIfp({ name, animations: [simpleAnimation('csplay', 30)] }),
});

export const installedMod = () => ({ 'modloader/My Story/anim/cuts.img': archiveOf(invented('heist9')) });

/** Scenes of our own under the stock names that the manual uses. */
export const standInGame = () =>
  sanAndreasFolder(
    { ...invented('intro1a'), ...invented('prolog1') },
    buildGxt('SAN_ANDREAS', { MAIN: { INT1A17: '~z~Hello.' } }),
    installedMod(),
  );
