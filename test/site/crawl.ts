const ENTITIES: Record<string, string> = { '&amp;': '&', '&quot;': '"', '&lt;': '<' };

/** Follows every link from `start`, and gives what it reached and what it could not. `read` gives null for a miss. */
export async function crawl(start: URL, read: (url: URL) => Promise<string | null>) {
  const root = new URL('.', start).href;
  const bodies = new Map<string, string | null>();
  const broken: string[] = [];
  const links = new Set([start.href]);

  for (const link of links) {
    const [address, anchor] = link.split('#');
    const isNew = !bodies.has(address);
    if (isNew) bodies.set(address, address.startsWith(root) ? await read(new URL(address)) : null);
    const body = bodies.get(address);
    if (body == null || (anchor && !body.includes(` id="${anchor}"`))) broken.push(link);
    if (!isNew || !body?.startsWith('<!doctype html>')) continue;

    for (const [, written] of body.matchAll(/<\w+ (?:[^<>]* )?(?:href|src|action)="([^"]*)"/g)) {
      const target = written.replace(/&\w+;/g, (entity) => ENTITIES[entity]);
      if (!target.startsWith('https://')) links.add(new URL(target, address).href);
    }
  }
  return {
    broken,
    reached: new Map([...bodies].map(([address, body]) => [address.slice(root.length), body ?? ''])),
  };
}
