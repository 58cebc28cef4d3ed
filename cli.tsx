import {fstatSync} from 'node:fs';
import meow from 'meow';
import manifest from './package.json' with {type: 'json'};
import {UsageError} from './source/commands/command.ts';
import {help} from './source/commands/help.ts';
import {commands} from './source/commands/index.ts';
import {answer, checkFlags, openLog, report, runCommand} from './source/commands/run.ts';
import {summary} from './source/commands/summary.ts';

const text = {type: 'string'} as const;
const texts = {type: 'string', isMultiple: true} as const;
const yes = {type: 'boolean'} as const;

const {input, flags: given} = meow({
	importMeta: import.meta,
	pkg: {name: manifest.name, version: manifest.version},
	booleanDefault: undefined,
	autoHelp: false,
	autoVersion: false,
	flags: {
		help: {...yes, shortFlag: 'h'},
		version: {...yes, shortFlag: 'v'},
		json: yes,
		format: text,
		reveal: yes,
		at: texts,
		run: texts,
		build: texts,
		step: texts,
		reverse: yes,
		raw: yes,
		all: yes,
		limit: text,
		node: text,
		level: text,
		source: text,
		grep: text,
		lines: text,
		number: {...yes, shortFlag: 'n'},
	},
});

function defaultLog(): string | undefined {
	const stdin = fstatSync(0);
	return stdin.isFIFO() || stdin.isSocket() || stdin.isFile() ? '-' : process.env.TF_LOG_PATH || undefined;
}

async function main(): Promise<void> {
	const {help: wantsHelp, version: wantsVersion, ...flags} = given;
	const [first = '', ...rest] = input;
	const command = commands.get(first);
	if (wantsVersion) return console.log(manifest.version);
	if (command && !wantsHelp) return runCommand(first, command, rest, flags, defaultLog());
	const path = wantsHelp ? undefined : first || defaultLog();
	if (!path) return console.log(help.trimEnd());
	if (rest.length > 0)
		throw new UsageError(`There is no command "${first}"; the commands are: ${[...commands.keys()].join(', ')}.`);
	checkFlags('The explorer', [], flags);
	const file = openLog(path);
	if (!process.stdout.isTTY || process.env.TERM === 'dumb' || flags.json || flags.format)
		return answer(summary, file, [], flags);
	const {explore} = await import('./source/ui/explore.tsx');
	const unfinished = await explore(file, flags.reveal ?? false);
	if (unfinished) await answer(summary, file, [], flags, unfinished);
}

// From Node 22 the young generation grows to over 100 MB on the pass's short-lived strings, for no gain in speed.
if (Number.parseInt(process.versions.node, 10) >= 22)
	(await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');

try {
	await main();
} catch (error) {
	process.exitCode = report(error);
}
