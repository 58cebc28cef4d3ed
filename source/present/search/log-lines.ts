import {EntryKind, Level, levelNames} from '../../log/entry.ts';
import {writtenTime} from '../../log/envelope/clock.ts';
import {readableMessage} from '../../log/readable.ts';
import {LineRole, levelOf, roleOf, sourceOf} from '../../store/line-marks.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line, Tone} from '../../terminal/cells.ts';
import {type Guard, harmless} from '../guard.ts';
import {guardedLine} from '../guarded-lines.ts';
import {dim, spans} from '../row.ts';

const levelTones: Tone[] = ['plain', 'dim', 'plain', 'accent', 'warn', 'bad'];

/** A line for the screen, already guarded: without its wrapper and its date, and coloured by level. */
export function logLineSpans(trace: Trace, line: number, guard: Guard): Line {
	const entry = trace.text.entry(line, guardedLine(trace, line, guard));
	const mark = trace.store.marks.get(line);
	const level = levelOf(mark);
	const unit = entry.unit && dim(`[${entry.unit}] `);
	const calmTone = roleOf(mark) === LineRole.console ? 'bold' : 'plain';
	const tone = level >= Level.warn ? levelTones[level] : calmTone;
	const safe = (text: string) => harmless(text).replaceAll('\t', '  ');
	if (entry.kind !== EntryKind.record) return spans(unit, {text: safe(entry.indented), tone});
	const source = sourceOf(mark) > 0 && {
		text: `${safe(trace.store.marks.sources[sourceOf(mark)] ?? '')} `,
		tone: 'info' as const,
	};
	const label = {text: ` ${(levelNames[level] ?? '').padEnd(5)} `, tone: levelTones[level]};
	const message = {text: safe(readableMessage(entry, sourceOf(mark) > 0)), tone};
	return spans(dim(safe(writtenTime(entry.raw.codes, entry.clockAt))), label, unit, source, message);
}
