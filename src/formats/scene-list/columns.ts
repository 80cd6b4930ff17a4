export type Column = 'name' | 'description' | 'mission';

const HEADINGS: Record<Column, RegExp> = {
  name: /^((cut ?)?scenes?( ?name)?|(file ?)?name|катсцен[аы]|сцена|имя|название)$/,
  description: /^(description|desc|summary|synopsis|notes?|comments?|описание)$/,
  mission: /^(mission( name)?|миссия)$/,
};

/** Which column each cell of a header row heads; null when the row is no header. */
export function readHeader(cells: string[]): (Column | undefined)[] | null {
  const columns = cells.map((cell) => {
    const heading = cell
      .toLowerCase()
      .replace(/[\s_*:]+/g, ' ')
      .trim();
    return (Object.keys(HEADINGS) as Column[]).find((column) => HEADINGS[column].test(heading));
  });
  return columns.includes('name') ? columns : null;
}
