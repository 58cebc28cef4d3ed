import {levelNames} from '../log/entry.ts';
import {GuardedLines} from '../present/guarded-lines.ts';
import {type LineFilter, LineSelection, searchPattern} from '../query/search/line-selection.ts';
import {levelOf, sourceOf} from '../store/line-marks.ts';
import type {Trace} from '../store/trace.ts';
import {mentionPattern, parseAddress} from '../terraform/address.ts';
import {defineCommand, UsageError} from './command.ts';
import {resolveName} from './select-node.ts';

const pieceLength = 2 ** 16;

export const log = defineCommand({
	operands: '',
	does: 'Log lines, filtered',
	about: `Filters combine. A pattern in lower case matches any case.`,
	flags: {
		node: {value: 'NODE', help: 'Keep the records about a node'},
		level: {value: 'LEVEL', help: 'Keep that level and above'},
		source: {value: 'NAME', help: 'Keep the records of core, or of one provider'},
		grep: {value: 'PATTERN', help: 'Keep lines that match a text or regular expression'},
		lines: {value: 'A-B', help: 'Keep a range: 120, 120-140 or 120-'},
		number: {short: 'n', help: 'Add line numbers'},
	},
	formats: ['text', 'json'],
	examples: [
		'tftrace log trace.log --node migration --level debug -n',
		"tftrace log trace.log --grep 'timeout|denied'",
	],
	async run({read, flags, guard}) {
		const [first, last] = rangeOf(flags.lines);
		const trace = await read();
		const selection = new LineSelection(trace, filterOf(trace, flags));
		selection.advance();
		const lines = selection.between(first, last);
		guard.gather(trace);
		const texts = new GuardedLines(trace, guard);
		return {
			pieces:
				flags.format === 'json'
					? asJson(trace, lines, texts)
					: inPieces(lines, line => `${flags.number ? `${line}:` : ''}${texts.line(line)}\n`),
		};
	},
});

function filterOf(
	trace: Trace,
	{level, source, node, grep}: Partial<Record<'level' | 'source' | 'node' | 'grep', string>>,
): LineFilter {
	const indexIn = (names: readonly string[], name: string, flag: string) => {
		const index = names.findIndex(each => each !== '' && each.toLowerCase() === name.toLowerCase());
		if (index === -1)
			throw new UsageError(`--${flag} takes one of: ${names.filter(Boolean).join(', ').toLowerCase()}.`);
		return index;
	};
	return {
		level: level === undefined ? undefined : indexIn(levelNames, level, 'level'),
		source: source === undefined ? undefined : indexIn(trace.store.marks.sources, source, 'source'),
		mention: node === undefined ? undefined : mentionPattern(parseAddress(resolveName(trace, node)).instance),
		pattern: grep === undefined ? undefined : searchPattern(grep),
	};
}

function rangeOf(text = '1-'): [first: number, last: number] {
	const match = /^(\d+)(-(\d*))?$/.exec(text);
	if (!match) throw new UsageError(`--lines takes a line or a range, such as 120, 120-140 or 120-, not "${text}".`);
	const first = Number(match[1]);
	const last = match[2] ? Number(match[3] || Number.POSITIVE_INFINITY) : first;
	if (last < first) throw new UsageError(`--lines ${text} ends before it starts; write ${last}-${first}.`);
	return [first, last];
}

function* inPieces(lines: Int32Array, textOf: (line: number, index: number) => string): Generator<string> {
	let piece = '';
	for (let index = 0; index < lines.length; index++) {
		piece += textOf(lines[index]!, index);
		if (piece.length < pieceLength) continue;
		yield piece;
		piece = '';
	}
	yield piece;
}

function* asJson(trace: Trace, lines: Int32Array, texts: GuardedLines): Generator<string> {
	const {marks} = trace.store;
	yield '{"lines": [';
	yield* inPieces(lines, (line, index) => {
		const mark = marks.get(line);
		const record = {
			line,
			level: levelNames[levelOf(mark)]!.toLowerCase() || null,
			source: marks.sources[sourceOf(mark)],
			text: texts.line(line),
		};
		return `${index > 0 ? ',' : ''}\n${JSON.stringify(record)}`;
	});
	yield '\n]}\n';
}
