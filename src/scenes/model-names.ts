import type { Diagnostic } from '../core/diagnostic.js';

/** How a game and a mod use the name of one of the mod's models. */
export interface ModelName {
  name: string;
  /** By an IDE line. */
  isDefined?: boolean;
  /** The game has a model of that name. */
  isGames?: boolean;
  isCastByGame?: boolean;
  isCastByMod?: boolean;
}

/** With ".dff" and a NUL, it fills an archive's 24 bytes. */
const LONGEST_NAME = 19;
/** The game's list of models that no IDE line defines, and what its own cutscene.img takes of that. */
const [MOST_UNCLAIMED, STOCK_UNCLAIMED] = [550, 317];

export function modelNameFaults(models: readonly ModelName[]): Diagnostic[] {
  const faults = models.flatMap(({ name, isGames, isCastByGame, isCastByMod }): Diagnostic[] => {
    const file = `${name}.dff`;
    if (name.length > LONGEST_NAME) {
      const message = `The name "${name}" has ${name.length} characters, and the game finds no model with over ${LONGEST_NAME}.`;
      return [{ severity: 'ERROR', code: 'MODEL_NAME_TOO_LONG', message, file }];
    }
    if (!isGames || isCastByGame || !isCastByMod) return [];
    const message = `The game has a model "${name}" that none of its scenes casts, and this one takes its place everywhere. Unless that is meant, give it a name of its own.`;
    return [{ severity: 'WARNING', code: 'MODEL_NAME_TAKEN', message, file }];
  });
  const added = models.filter(
    ({ isDefined, isGames, isCastByGame }) => !isDefined && !isGames && !isCastByGame,
  );
  if (STOCK_UNCLAIMED + added.length <= MOST_UNCLAIMED) return faults;
  const message = `The mod adds ${added.length} models that no IDE line defines. The game keeps a list of ${MOST_UNCLAIMED} such models, of which ${STOCK_UNCLAIMED} or more are its own, and drops the rest.`;
  return [...faults, { severity: 'ERROR', code: 'TOO_MANY_NEW_MODELS', message }];
}
