import { castOf } from '../cast.js';
import { OVERWRITES_MEMORY, type Rule } from './rule.js';

/** The models that San Andreas does not define fit its spare ids. */
export const tooManySpareModels: Rule = {
  code: 'TOO_MANY_SPARE_MODELS',
  *check(scene, { limits: { spareModels } }) {
    if (spareModels === undefined || !scene.cut) return;
    const models = [...new Set(castOf(scene).map((member) => member.model))].filter(
      (model) => model !== 'csplay',
    );
    // Which models the game defines is not in a scene's files. Those named cs... are made for cutscenes.
    const certain = models.filter((model) => model.startsWith('cs')).length;
    if (certain > spareModels) {
      const message = `The scene has ${certain} cutscene models; the game has ids for ${spareModels}. ${OVERWRITES_MEMORY}`;
      yield { severity: 'ERROR', message, role: 'cut', weight: certain - spareModels };
    } else if (models.length > spareModels) {
      const message = `The scene has ${models.length} models. The game has room for only ${spareModels} that none of its IDE files defines.`;
      yield { severity: 'WARNING', message, role: 'cut' };
    }
  },
};
