import {levelNames} from '../log/entry.ts';
import {GuardedLines} from '../present/guarded-lines.ts';
import {type LineFilter, LineSelection, searchPattern} from '../query/search/line-selection.ts';
import {levelOf, sourceOf} from '../store/line-marks.ts';
import type {Trace} from '../store/trace.ts';
import {mentionPattern, parseAddress} from '../terraform/address.ts';
import {type Command, type Flags, UsageError} from './command.ts';
import {resolveName} from './select-node.ts';

const pieceLength = 2 ** 16;

export const log: Command = {
	operands: '',
	does: 'Log lines, filtered',
	flags: ['node', 'level', 'source', 'grep', 'lines', 'number'],
	async run({read, flags, guard}) {
		if (flags.format && flags.format !== 'text' && flags.format !== 'json')
			throw new UsageError('log prints text or json.');
		const trace = await read();
		const selection = new LineSelection(trace, filterOf(trace, flags));
		const [first, last] = rangeOf(flags.lines);
		selection.advance();
		const lines = selection.between(first, last);
		const texts = new GuardedLines(trace, guard);
		return {
			pieces:
				flags.json || flags.format === 'json'
					? asJson(trace, lines, texts)
					: inPieces(lines, line => `${flags.number ? `${line}:` : ''}${texts.line(line)}\n`),
		};
	},
};

function filterOf(trace: Trace, {level, source, node, grep}: Flags): LineFilter {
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
	return [Number(match[1]), match[2] ? Number(match[3] || Number.POSITIVE_INFINITY) : Number(match[1])];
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
