// train.ts PROGRAM CACHE LOG…: summarises each log, and saves the code that V8 has compiled by then.
import {readFileSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {Script} from 'node:vm';
import type {Program} from './program.ts';

const [node = '', self = '', programFile = '', cacheFile = '', ...logs] = process.argv;
const require = createRequire(import.meta.url);
// V8 refuses a cache that was made under other flags than those that it starts with.
const steadyV8 = {...require('node:v8'), setFlagsFromString() {}};
const script = new Script(readFileSync(programFile, 'latin1'), {filename: 'tftrace'});
const program: Program = script.runInThisContext();
for (const words of logs.flatMap(log => [[log], [log, '--json']])) {
	process.argv = [node, self, 'summary', ...words];
	await program(name => (name === 'node:v8' ? steadyV8 : require(name)), import.meta);
}
writeFileSync(cacheFile, script.createCachedData());
