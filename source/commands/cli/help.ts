import {recordCommand} from '../../record/hint.ts';
import type {Command, FlagTable} from '../command.ts';
import {commands} from '../index.ts';
import {dashed, flagsOf, pageFlags} from './flags.ts';

export function usageOf(name: string, {operands, takesLog = true}: Command): string {
	return [name, takesLog ? 'LOG' : '', operands].filter(Boolean).join(' ');
}

const section = (title: string, lines: readonly string[]) => [title, ...lines.map(line => `  ${line}`)].join('\n');

function columns(rows: readonly (readonly [string, string])[]): string[] {
	const width = Math.max(...rows.map(([left]) => left.length));
	return rows.map(([left, right]) => `${left.padEnd(width)}  ${right}`);
}

function flagLines(table: FlagTable): string[] {
	return columns(
		Object.entries(table).map(([name, {short, value, help}]) => {
			const spellings = short ? `-${short}, ${dashed(name)}` : dashed(name);
			return [value ? `${spellings} ${value}` : spellings, help];
		}),
	);
}

const aboutLog = `LOG is a file, a .gz file, or - for standard input. With no LOG, tftrace reads
a pipe, or else the file in $TF_LOG_PATH.`;

export function commandPage(name: string, command: Command): string {
	return [
		`${command.does}.`,
		section('Usage', [`tftrace ${usageOf(name, command)}`]),
		command.about,
		command.takesLog === false ? undefined : aboutLog,
		section('Flags', flagLines(flagsOf(command))),
		section('Examples', command.examples),
	]
		.filter(Boolean)
		.join('\n\n');
}

export function mainPage(): string {
	const usages = columns([
		['tftrace LOG', 'Open the explorer; press ? in it for the keys'],
		['tftrace COMMAND LOG [...]', 'Print one answer'],
		['tftrace COMMAND --help', "Show a command's flags and examples"],
	]);
	return [
		'Explore a Terraform or OpenTofu trace log.',
		section('Usage', usages),
		aboutLog,
		section(
			'Commands',
			columns(
				Array.from(commands, ([name, command]) => [
					`${name} ${command.operands.replace('-- ', '')}`.trimEnd(),
					command.does,
				]),
			),
		),
		section('Flags', flagLines({...flagsOf({flags: {}}), ...pageFlags})),
		section('Examples', [
			recordCommand(),
			'tftrace summary trace.log --format markdown',
			"tftrace deps trace.log 'launch conf'",
			'tftrace diff yesterday.log today.log',
		]),
	].join('\n\n');
}
