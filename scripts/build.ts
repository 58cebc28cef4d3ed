import {execFileSync} from 'node:child_process';
import {mkdir, readdir, readFile, rename, rm, writeFile} from 'node:fs/promises';
import {bundle, writeExecutable} from './build/bundle.ts';
import {asComment, noticesFor} from './build/notices.ts';
import {cacheName} from './build/program.ts';

const trainingLogs = ['examples/shop.log.gz', 'examples/web-stack.log'];

const program = await bundle('cli.tsx');
const notices = noticesFor(program.metafile);
const cache = cacheName(program.hash);
// Renamed into place, so that nothing ever runs half a file.
const drafts = `dist/draft-${process.pid}`;
await mkdir(drafts, {recursive: true});
// The bundle is often copied to a server alone, and the licences must go with it.
const licences = asComment(`tftrace\n\n${await readFile('LICENSE', 'utf8')}\n${notices}`);
await writeExecutable(`${drafts}/tftrace.mjs`, program, licences);
await writeFile(`${drafts}/NOTICES.txt`, notices);
await writeFile(`${drafts}/program.js`, program.text);
const training = ['scripts/build/train.ts', `${drafts}/program.js`, `${drafts}/${cache}`, ...trainingLogs];
execFileSync(process.execPath, [...process.execArgv, ...training], {stdio: ['ignore', 'ignore', 'inherit']});
for (const file of [cache, 'tftrace.mjs', 'NOTICES.txt']) await rename(`${drafts}/${file}`, `dist/${file}`);
await rm(drafts, {recursive: true});
for (const file of await readdir('dist')) if (file.endsWith('.cache') && file !== cache) await rm(`dist/${file}`);
