import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// A folder imports only from those before it.
const pureLayers = ['core', 'formats', 'animation', 'scenes', 'stage', 'render'];
const layers = [...pureLayers, 'kinds', 'disk', 'catalog', 'api', 'studio', 'site', 'server', 'cli'];

const catalogLayers = [['db'], ['contents'], ['history'], ['mods'], ['import', 'export'], ['actions']];

// All that the pure layers may import besides each other.
const BROWSER_PACKAGES = [
  '@exodus/bytes/encoding-browser.js',
  '@gltf-transform/core',
  '@rgrove/parse-xml',
  'ass-compiler',
  'crc-32',
  'csv-parse/browser/esm/sync',
  'csv-stringify/browser/esm/sync',
  'diff',
  'fast-png',
  'fastest-levenshtein',
  'fflate',
  'gl-matrix',
  'hucre/xlsx',
  'uint8array-extras',
  'webvtt-parser',
  'zod/mini',
];
const NODE_GLOBALS = Object.keys(globals.node).filter((name) => !(name in globals.browser));

const UNUSED = ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }];

const GAME_NAME =
  'Literal[value=/^(GTA3|VICE_CITY|SAN_ANDREAS|(LIBERTY|VICE)_CITY_STORIES|GTA4|gta3|vc|sa|lcs|vcs|iv|tlad|tbogt)$/]';
const COMPARISONS_WITH_A_GAME = [
  `BinaryExpression > ${GAME_NAME}`,
  `SwitchCase > ${GAME_NAME}`,
  `CallExpression[callee.property.name=/^(includes|has|indexOf)$/] > ${GAME_NAME}`,
  `MemberExpression[property.name=/^(includes|indexOf|some)$/] > ArrayExpression > ${GAME_NAME}`,
].map((selector) => ({
  selector,
  message: "Ask the game's record in core/game.ts, and do not compare names.",
}));

const CATALOG_FRONT = {
  regex: '/catalog/(?!actions/|contents/look-ups/)',
  allowTypeImports: true,
  message: 'Outside the catalog, call its actions/ and its contents/look-ups/.',
};

/** Inside the catalog, a folder imports only from those before it. */
function catalogRules(folders, rank) {
  return folders.map((folder) => {
    const others = catalogLayers
      .slice(rank)
      .flat()
      .filter((other) => other !== folder);
    const patterns = others.map((other) => ({
      regex: `^(\\.\\./)+${other}/`,
      message: `catalog/${folder}/ may not use catalog/${other}/.`,
    }));
    return {
      files: [`src/catalog/${folder}/**`],
      rules: {
        'no-restricted-imports': ['error', { patterns: [...forbiddenImports('catalog'), ...patterns] }],
      },
    };
  });
}

function forbiddenImports(layer) {
  const above = layers.slice(layers.indexOf(layer) + 1);
  const patterns = above.map((name) => ({
    regex: `^(\\.\\./)+${name}/`,
    message: `${layer}/ lies below ${name}/.`,
  }));
  if (layer !== 'catalog') {
    patterns.push({ regex: 'prisma|sqlite', message: 'Only catalog/ knows the database.' });
  }
  if (layer !== 'catalog') patterns.push(CATALOG_FRONT);
  if (pureLayers.includes(layer)) {
    patterns.push({
      regex: `^(?!\\.|(${BROWSER_PACKAGES.join('|')})$)`,
      message: `${layer}/ must load in a browser. A package that does is listed in eslint.config.js.`,
    });
  }
  if (layer === 'site') {
    patterns.push({ regex: '^(\\.\\./)+catalog/', message: 'Pages are made from GraphQL results alone.' });
  }
  return patterns;
}

// What each folder of web/ may import from the others, and from src/ besides its pure layers.
const WEB = {
  renderer: [],
  player: [],
  studio: ['player'],
  site: ['player', 'src/site'],
  editor: ['player', 'src/generated/editor'],
};

function forbiddenInWeb(folder) {
  const allowed = [...pureLayers.map((layer) => `src/${layer}`), ...WEB[folder]];
  const others = Object.keys(WEB).filter((name) => name !== folder && name !== 'renderer');
  const patterns = [
    {
      regex: `^(\\.\\./)+(?!(${allowed.join('|')})/)(src|${others.join('|')})/`,
      message: `web/${folder}/ may import only ${['the pure layers', ...WEB[folder]].join(', ')}.`,
    },
  ];
  if (['renderer', 'studio'].includes(folder)) return patterns;
  return patterns.concat({
    regex: '^three($|/)|^(\\.\\./)+renderer/',
    allowTypeImports: folder === 'player',
    message: 'three.js stays in web/renderer/, which the player fetches when it has something to draw.',
  });
}

export default defineConfig(
  { ignores: ['dist', 'src/generated', 'coverage'] },
  {
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.node },
    rules: { 'no-unused-vars': UNUSED },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': UNUSED,
    },
  },
  layers.map((layer) => ({
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: forbiddenImports(layer) }] },
  })),
  catalogLayers.flatMap(catalogRules),
  { files: ['src/*.ts'], rules: { 'no-restricted-imports': ['error', { patterns: [CATALOG_FRONT] }] } },
  {
    files: pureLayers.map((layer) => `src/${layer}/**`),
    rules: {
      'no-restricted-globals': ['error', ...NODE_GLOBALS],
      '@typescript-eslint/no-restricted-types': ['error', { types: { Buffer: 'Use Uint8Array.' } }],
    },
  },
  {
    files: ['*.ts', '{test,web}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommended],
    rules: {
      '@typescript-eslint/no-unused-vars': UNUSED,
    },
  },
  {
    files: ['{src,web}/**/*.{ts,tsx}'],
    rules: { 'no-restricted-syntax': ['error', ...COMPARISONS_WITH_A_GAME] },
  },
  Object.keys(WEB).map((folder) => ({
    files: [`web/${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: forbiddenInWeb(folder) }] },
  })),
  { files: ['web/**'], languageOptions: { globals: globals.browser } },
);
