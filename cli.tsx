import manifest from './package.json' with {type: 'json'};
import {type Arguments, checkFlags, flagsOf, parseArguments} from './source/commands/cli/flags.ts';
import {commandPage, mainPage} from './source/commands/cli/help.ts';
import {defaultLog} from './source/commands/cli/operands.ts';
import {answer, openLog, report, runCommand} from './source/commands/cli/run.ts';
import {exitStatus, UsageError} from './source/commands/command.ts';
import {commands} from './source/commands/index.ts';
import {summary} from './source/commands/summary.ts';
import {whenHeapIsFull} from './source/log/heap.ts';
import {InputError} from './source/log/input-error.ts';
import {copierArgument} from './source/record/settings.ts';
import {maskerArgument, runMasker} from './source/secrets/share/masked-copy.ts';

/** Flags may come before the command's name, and then it takes every command's flags to find it. */
async function commandNameIn(argv: string[]): Promise<string> {
	const [first = ''] = argv;
	if (!first.startsWith('-')) return first;
	const {words} = await parseArguments(argv, Object.assign({}, ...Array.from(commands.values(), flagsOf)));
	return words[0] ?? '';
}

async function main(argv: string[]): Promise<void> {
	if (argv[0] === copierArgument && process.connected)
		return (await import('./source/record/copier.ts')).runCopier(argv.slice(1));
	if (argv[0] === maskerArgument) return runMasker();
	whenHeapIsFull(reportAtExit);
	const name = await commandNameIn(argv);
	const command = commands.get(name);
	const args = await parseArguments(argv, flagsOf(command ?? {flags: {}}));
	if (args.given.has('version')) return console.log(manifest.version);
	if (args.given.has('help')) return console.log(command ? commandPage(name, command) : mainPage());
	await (command ? runCommand(name, command, args) : runExplorer(args));
}

async function runExplorer(args: Arguments): Promise<void> {
	const [path = defaultLog(), ...rest] = args.words;
	if (rest.length > 0)
		throw new UsageError(`There is no command "${path}"; the commands are: ${[...commands.keys()].join(', ')}.`);
	const flags = checkFlags('The explorer', {flags: {}}, args);
	if (!path) return console.log(mainPage());
	const file = openLog(path);
	if (!process.stdout.isTTY || process.env.TERM === 'dumb' || flags.format)
		return answer(summary, [], flags, () => file);
	// Ink takes the user's own DEV=true as a request for React's developer tools.
	delete process.env.DEV;
	const {explore} = await import('./source/ui/explore.tsx');
	process.once('uncaughtException', reportAtExit);
	const unfinished = await explore(file, flags.reveal === true);
	if (unfinished) await answer(summary, [], flags, () => file, unfinished);
}

/** An error that no caller can catch. It is told once the terminal is restored, or it would not be seen. */
function reportAtExit(error: unknown): void {
	if (!(error instanceof InputError)) {
		process.nextTick(() => {
			throw error;
		});
		return;
	}
	process.on('exit', () => report(error));
	process.exit(exitStatus.cannotAnswer);
}

// From Node 22 the young generation grows to over 100 MB on the pass's short-lived strings, for no gain in speed.
if (Number.parseInt(process.versions.node, 10) >= 22)
	(await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');

try {
	await main(process.argv.slice(2));
} catch (error) {
	process.exitCode = report(error);
}
