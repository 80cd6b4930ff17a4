// A batch's size bounds the memory, and how long a server leaves its readers waiting.
const BATCH_BYTES = 12 * 1024 * 1024;
const BATCH_ITEMS = 20;

export function* batchesOf<Item>(items: readonly Item[], sizeOf: (item: Item) => number): Iterable<Item[]> {
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    batch.push(item);
    bytes += sizeOf(item);
    if (bytes < BATCH_BYTES && batch.length < BATCH_ITEMS) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Gives each batch with its items loaded. Other threads inflate the next while this one is stored. */
export async function* loadedBatches<Item, Loaded>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  load: (item: Item) => Promise<Loaded>,
): AsyncIterable<[Item[], Loaded[]]> {
  const batches = [...batchesOf(items, sizeOf)];
  const startLoading = (index: number): Promise<Loaded[]> => Promise.all((batches[index] ?? []).map(load));
  let loading = startLoading(0);
  for (const [index, batch] of batches.entries()) {
    const current = loading;
    loading = startLoading(index + 1);
    yield [batch, await current];
  }
}
