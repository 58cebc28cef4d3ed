// What Node runs as dist/tftrace.mjs. It starts the program from V8's code cache, which Node 20 cannot do for a module.
import {createRequire} from 'node:module';
import {cacheName, type Program} from './program.ts';

/** The build fills these in. */
declare const programText: string;
declare const programHash: string;

const require = createRequire(import.meta.url);
// An `import` of these would run all of their lazy getters.
const {lstatSync, readFileSync}: typeof import('node:fs') = require('node:fs');
const {Script}: typeof import('node:vm') = require('node:vm');

const statsOf = (url: URL) => lstatSync(url, {throwIfNoEntry: false});
const cache = new URL(cacheName(programHash), import.meta.url);
// A cache is code, and a copy of this file may stand in a folder that others can write to.
const isOwn = statsOf(cache)?.uid === statsOf(new URL(import.meta.url))?.uid;
const script = new Script(programText, {filename: 'tftrace', cachedData: isOwn ? readFileSync(cache) : undefined});
await (script.runInThisContext() as Program)(require, import.meta);
