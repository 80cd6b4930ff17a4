import { DatabaseSync } from '@photostructure/sqlite';

/**
 * Gives a mod more changes, as copies of its latest two: an edit of a scene, and one of a line. Making each through the
 * API would take half an hour.
 */
export function repeatLatestChanges(file, mod, count) {
  const db = new DatabaseSync(file);
  const latest = db.prepare('SELECT id, revision FROM Asset WHERE collectionName = ? ORDER BY kind').all(mod);
  db.exec(`BEGIN; CREATE TEMP TABLE copies AS
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ${count / latest.length}) SELECT n FROM counted`);
  for (const { id, revision } of latest) {
    const { last } = db.prepare('SELECT max(number) AS last FROM Change').get();
    const { changeNumber } = db
      .prepare('SELECT changeNumber FROM Revision WHERE assetId = ? AND number = ?')
      .get(id, revision);
    const copy = (table, where, changed) => {
      const columns = db.prepare(`SELECT name FROM pragma_table_info('${table}')`).all();
      db.exec(
        `INSERT INTO "${table}" SELECT ${columns.map(({ name }) => changed[name] ?? `"${name}"`)} FROM copies, "${table}" WHERE ${where}`,
      );
    };
    const [own, number] = [`assetId = ${id} AND number = ${revision}`, `${revision} + n`];
    copy('Change', `number = ${changeNumber}`, { number: `${last} + n`, requestId: 'NULL' });
    copy('ChangedCollection', `changeNumber = ${changeNumber}`, { changeNumber: `${last} + n` });
    copy('Revision', own, { number, changeNumber: `${last} + n` });
    copy('RevisionFile', own, { number });
    copy('LineEdit', own, { number });
    db.exec(`UPDATE Asset SET indexVersion = 0, revision = revision + (SELECT count(*) FROM copies) WHERE id = ${id};
      UPDATE LineEdit SET replacedIn = number + 1
      WHERE assetId = ${id} AND number >= ${revision} AND number < (SELECT revision FROM Asset WHERE id = ${id})`);
  }
  db.exec('COMMIT');
  db.close();
}
