import {linesOf} from '../log/blocks.ts';
import {writtenTime} from '../log/clock.ts';
import {EntryKind, Level, levelNames} from '../log/entry.ts';
import {readableMessage} from '../log/readable.ts';
import {LineRole, levelOf, roleOf, sourceOf} from '../store/line-marks.ts';
import type {Trace} from '../store/trace.ts';
import type {Line, Tone} from '../terminal/cells.ts';
import {type Guard, harmless} from './guard.ts';
import {dim, spans} from './row.ts';
import {CONTEXT_LINES, Masker} from './secrets/masker.ts';

const mostCachedBlocks = 48;
const caches = new WeakMap<Trace, {guard: Guard; blocks: Map<number, string[]>; masker: Masker; reached: number}>();

const levelTones: Tone[] = ['plain', 'dim', 'plain', 'accent', 'warn', 'bad'];

/** A line of the file, guarded as a pass over the whole file would guard it. */
export function guardedLine(trace: Trace, line: number, guard: Guard): string {
	const {blocks} = trace.text;
	if (line < 1 || line > blocks.lineCount) return '';
	let cache = caches.get(trace);
	if (cache?.guard !== guard) {
		cache = {guard, blocks: new Map(), masker: new Masker(), reached: 1};
		caches.set(trace, cache);
	}
	const block = blocks.blockOf(line);
	const first = blocks.firstLineOf(block);
	if (!cache.blocks.has(block)) {
		// The lines above say whether a secret is under way. A reader that goes forward has seen some of them already.
		const needed = Math.max(1, first - CONTEXT_LINES);
		if (cache.reached < needed || cache.reached > first) Object.assign(cache, {masker: new Masker(), reached: needed});
		for (; cache.reached < first && !guard.isRevealing; cache.reached++) cache.masker.line(trace.text.line(cache.reached).trimEnd());
		if (cache.blocks.size === mostCachedBlocks) cache.blocks.delete(cache.blocks.keys().next().value!);
		cache.blocks.set(block, linesOf(blocks.textOf(block)).map(guard.lines(cache.masker)));
		cache.reached = blocks.firstLineOf(block + 1);
	}
	return cache.blocks.get(block)![line - first] ?? '';
}

/** A line for the screen, already guarded: without its wrapper and its date, and coloured by level. */
export function logLineSpans(trace: Trace, line: number, guard: Guard): Line {
	const entry = trace.text.entry(line, guardedLine(trace, line, guard));
	const mark = trace.store.marks.get(line);
	const level = levelOf(mark);
	const unit = entry.unit && dim(`[${entry.unit}] `);
	const tone = level >= Level.warn ? levelTones[level] : roleOf(mark) === LineRole.console ? 'bold' : 'plain';
	const safe = (text: string) => harmless(text).replaceAll('\t', '  ');
	if (entry.kind !== EntryKind.record) return spans(unit, {text: safe(entry.indented), tone});
	const source = sourceOf(mark) > 0 && {text: `${safe(trace.store.marks.sources[sourceOf(mark)]!)} `, tone: 'info' as const};
	const label = {text: ` ${levelNames[level]!.padEnd(5)} `, tone: levelTones[level]};
	const message = {text: safe(readableMessage(entry, sourceOf(mark) > 0)), tone};
	return spans(dim(safe(writtenTime(entry.raw.codes, entry.clockAt))), label, unit, source, message);
}
