import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// A folder imports only from those before it.
const pureLayers = ['core', 'formats', 'animation', 'scenes', 'stage', 'render'];
const layers = [...pureLayers, 'kinds', 'disk', 'catalog', 'api', 'site', 'server', 'cli'];

const UNUSED = ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }];

function forbiddenImports(layer) {
  const above = layers.slice(layers.indexOf(layer) + 1);
  const patterns = above.map((name) => ({
    regex: `^(\\.\\./)+${name}/`,
    message: `${layer}/ lies below ${name}/.`,
  }));
  if (layer !== 'catalog') {
    patterns.push({ regex: 'prisma|sqlite', message: 'Only catalog/ knows the database.' });
  }
  if (pureLayers.includes(layer)) {
    patterns.push({ regex: '^(node:)?(fs|http|net)\\b|graphql|^fastify', message: `${layer}/ is pure.` });
  }
  if (layer === 'site') {
    patterns.push({ regex: '^(\\.\\./)+catalog/', message: 'Pages are made from GraphQL results alone.' });
  }
  return patterns;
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
  {
    files: ['*.ts', '{test,web}/**/*.ts'],
    extends: [ts.configs.recommended],
    rules: {
      '@typescript-eslint/no-unused-vars': UNUSED,
    },
  },
  { files: ['web/**'], languageOptions: { globals: globals.browser } },
);
