// These are of no kind: a game's are read from its folder, and a mod keeps its own as they are.
const MAP_FILE = /(\.ipl|(^|\/)((timecyc|clothes|default|gta|gta3|gta_vc)\.dat|effects\.fxp))$/i;

/** Whether it holds a map's lists, placements, light, effects or rules for clothes. */
export const isMapFile = (path: string): boolean => MAP_FILE.test(path);

/** A mod's map is also made from its definitions, and from the lines of a list in its readme. */
export const bearsOnMap = (path: string): boolean => isMapFile(path) || /\.(ide|txt)$/i.test(path);
