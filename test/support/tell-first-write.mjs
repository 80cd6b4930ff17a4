// Preloaded into a process that is to be killed, so that the kill falls in its work and not in its start-up.
import { writeSync } from 'node:fs';
import { Connection } from '../../dist/catalog/db/connection.js';

const { exec } = Connection.prototype;
// A restore takes no write lock: it works on files.
const FIRST_STEP = process.argv.includes('restore') ? /./ : /BEGIN IMMEDIATE/;

Connection.prototype.exec = function (script) {
  exec.call(this, script);
  if (FIRST_STEP.test(script)) writeSync(2, 'writing\n');
};
