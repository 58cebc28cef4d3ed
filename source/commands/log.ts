import {levelNames} from '../log/entry.ts';
import {GuardedLines} from '../present/guarded-lines.ts';
import {aboutNode, type LineFilter, LineSelection} from '../query/search/line-selection.ts';
import {searchPattern} from '../query/search/pattern.ts';
import {levelOf, sourceOf} from '../store/line-marks.ts';
import type {Trace} from '../store/trace.ts';
import {parseAddress} from '../terraform/address.ts';
import {defineCommand, UsageError} from './command.ts';
import {nodesInLog, resolveName} from './select-node.ts';

export const log = defineCommand({
	operands: '',
	does: 'Log lines, filtered',
	about: `Filters combine. A pattern in lower case matches any case.`,
	flags: {
		node: {value: 'NODE', help: "Keep a node's records, and those of its calls"},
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
		const pattern = flags.grep === undefined ? undefined : searchPattern(flags.grep);
		const selection = new LineSelection(trace, {...filterOf(trace, flags), pattern});
		selection.advance();
		if (pattern?.hasGivenUp)
			throw new UsageError('That pattern takes too long; write it without a lookaround or a backreference.');
		const lines = selection.between(first, last);
		if (lines.length > 0) guard.gather(trace);
		const texts = new GuardedLines(trace, guard);
		return {pieces: flags.format === 'json' ? asJson(trace, lines, texts) : asText(lines, texts, flags.number)};
	},
});

function filterOf(trace: Trace, {level, source, node}: {level?: string; source?: string; node?: string}): LineFilter {
	const indexIn = (names: readonly string[], name: string, flag: string) => {
		const index = names.findIndex(each => each !== '' && each.toLowerCase() === name.toLowerCase());
		if (index === -1)
			throw new UsageError(`--${flag} takes one of: ${names.filter(Boolean).join(', ').toLowerCase()}.`);
		return index;
	};
	return {
		level: level === undefined ? undefined : indexIn(levelNames, level, 'level'),
		source: source === undefined ? undefined : indexIn(trace.store.marks.sources, source, 'source'),
		...(node === undefined ? {} : nodeFilter(trace, resolveName(trace, node))),
	};
}

function nodeFilter(trace: Trace, name: string): LineFilter {
	const {instance, config} = parseAddress(name);
	// An instance's nodes include its block's, which would bring the calls of every other instance.
	const nodes = nodesInLog(trace, name).filter(({address}) => instance === config || address.instance !== config);
	return aboutNode(trace, instance, nodes);
}

function rangeOf(text = '1-'): [first: number, last: number] {
	const match = /^(\d+)(-(\d*))?$/.exec(text);
	if (!match) throw new UsageError(`--lines takes a line or a range, such as 120, 120-140 or 120-, not "${text}".`);
	const first = Number(match[1]);
	const last = match[2] ? Number(match[3] || Number.POSITIVE_INFINITY) : first;
	if (last < first) throw new UsageError(`--lines ${text} ends before it starts; write ${last}-${first}.`);
	return [first, last];
}

function* asText(lines: Int32Array, texts: GuardedLines, isNumbered = false): Generator<string> {
	for (const line of lines) yield `${isNumbered ? `${line}:` : ''}${texts.line(line)}\n`;
}

function* asJson({store: {marks}}: Trace, lines: Int32Array, texts: GuardedLines): Generator<string> {
	yield '{"lines": [';
	for (const line of lines) {
		const mark = marks.get(line);
		const level = levelNames[levelOf(mark)]?.toLowerCase() || null;
		const record = {line, level, source: marks.sources[sourceOf(mark)], text: texts.line(line)};
		yield `${line === lines[0] ? '' : ','}\n${JSON.stringify(record)}`;
	}
	yield '\n]}\n';
}
