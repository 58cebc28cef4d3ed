import {answerFormats, type Command, type Flag, type Flags, type FlagTable, UsageError} from '../command.ts';

export const pageFlags: FlagTable = {
	help: {short: 'h', help: 'Show this page'},
	version: {short: 'v', help: 'Show the version'},
};

export const dashed = (name: string) =>
	name.length === 1 ? `-${name}` : `--${name.replace(/[A-Z]/g, capital => `-${capital.toLowerCase()}`)}`;

/** A command's own flags, and those that go with its formats. */
export function flagsOf({flags, formats = answerFormats}: Pick<Command, 'flags' | 'formats'>): FlagTable {
	if (formats.length === 0) return flags;
	return {
		...flags,
		json: {help: 'Print one JSON document'},
		format: {value: 'NAME', help: formats.join(', ')},
		reveal: {help: 'Do not mask secrets'},
	};
}

export type Arguments = {
	words: string[];
	/** Every value of each flag, known or not. A flag that lacks its value has an empty one. */
	given: Map<string, unknown[]>;
};

export async function parseArguments(argv: readonly string[], table: FlagTable): Promise<Arguments> {
	// Without flags, loading meow is time lost.
	if (!argv.some(word => word.startsWith('-'))) return {words: [...argv], given: new Map()};
	const {default: meow} = await import('meow');
	const declared = Object.entries({...table, ...pageFlags});
	const {input, flags} = meow({
		importMeta: import.meta,
		argv,
		pkg: {name: 'tftrace'},
		booleanDefault: undefined,
		autoHelp: false,
		autoVersion: false,
		flags: Object.fromEntries(
			declared.map(([name, {value, short}]) => [
				name,
				{type: value ? 'string' : 'boolean', isMultiple: true, ...(short && {shortFlag: short})},
			]),
		),
	});
	const given = new Map(Object.entries(flags).map(([name, values]): [string, unknown[]] => [name, [values].flat()]));
	// meow drops a flag that has no value.
	const options = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
	for (const [name, values] of given) {
		if (options.filter(word => word.split('=')[0] === dashed(name)).length > values.length) values.push('');
		if (values.length === 0) given.delete(name);
	}
	return {words: input, given};
}

/** The flags' values, or a usage error for one that is unknown, empty, repeated or contradicted. */
export function checkFlags(title: string, command: Pick<Command, 'flags' | 'formats'>, {given}: Arguments): Flags {
	const table = new Map(Object.entries(flagsOf(command)));
	const flags: Flags = {};
	for (const [name, flag] of table) {
		const values = given.get(name);
		if (values) flags[name] = valueFor(name, flag, values);
	}
	for (const name of given.keys()) {
		const flag = table.get(name);
		if (!flag) throw new UsageError(`${title} takes no ${dashed(name)}; add --help to see its flags.`);
		const rival = flag.notWith?.find(other => flags[name] && flags[other]);
		if (rival) throw new UsageError(`${dashed(name)} and ${dashed(rival)} contradict each other; give one of them.`);
	}
	return {...flags, format: formatOf(title, flags, command.formats ?? answerFormats)};
}

function valueFor(name: string, {value, twice}: Flag, values: unknown[]): Flags[string] {
	if (values.length > (twice ? 2 : 1))
		throw new UsageError(`Give ${dashed(name)} ${twice ? 'at most twice' : 'only once'}.`);
	if (!value) return values[0] === true;
	if (!values.every((each): each is string => typeof each === 'string' && each !== ''))
		throw new UsageError(`${dashed(name)} needs a value, as in ${dashed(name)}=${value}.`);
	return twice ? values : values[0];
}

function formatOf(title: string, {json, format}: Flags, formats: readonly string[]): string | undefined {
	if (typeof format !== 'string') return json ? 'json' : undefined;
	if (json && format !== 'json')
		throw new UsageError(`--json and --format ${format} contradict each other; give one of them.`);
	if (!formats.includes(format))
		throw new UsageError(`${title} has no format "${format}"; it has: ${formats.join(', ')}.`);
	return format;
}
