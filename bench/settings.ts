import {mkdirSync} from 'node:fs';
import {homedir, tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {parseArgs} from 'node:util';

const {values, positionals} = parseArgs({
	allowPositionals: true,
	options: {
		logs: {type: 'string', default: process.env.TFTRACE_BENCH_LOGS ?? 'logs'},
		runs: {type: 'string', default: '5'},
		help: {type: 'boolean'},
	},
});

export const wantsHelp = values.help;
export const chosenSections = positionals;
export const mostRuns = Number(values.runs);
export const logFolder = resolve(values.logs);
export const cacheFolder = resolve(process.env.TFTRACE_BENCH_CACHE ?? join(tmpdir(), 'tftrace-bench'));
export const toolFolder = resolve(
	process.env.TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'tftrace-tools'),
);
export const smallLog = resolve('examples/web-stack.log');
export const bundle = resolve(process.env.TFTRACE ?? 'dist/tftrace.mjs');

mkdirSync(cacheFolder, {recursive: true});
