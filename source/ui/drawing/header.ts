import {accent, bad, bold, dim, spans} from '../../present/row.ts';
import {headline} from '../../present/verdict/findings.ts';
import {count, runTitle} from '../../present/words.ts';
import {isProblem, verdictOf} from '../../query/verdict/verdict.ts';
import {cutEnd, cutMiddle, type Line, lineWidth, padLine} from '../../terminal/cells.ts';
import type {State, World} from '../state.ts';
import {currentRun} from '../view.ts';
import {viewOf, views} from '../views/index.ts';

/** The log and the views, then the verdict. */
export function headerLines(state: State, world: World): Line[] {
	const {trace, guard, columns} = world;
	const run = viewOf(state).run?.(state, world) ?? currentRun(state, world);
	const flags = spans(
		trace.isLive && world.loading === undefined && accent(' ● live'),
		state.isRevealing && bad(' SECRETS SHOWN'),
	);
	const [full, short] = [tabs(state, true), tabs(state, false)];
	const right = columns - lineWidth(full) - lineWidth(flags) >= 22 ? full : short;
	const room = columns - lineWidth(right) - lineWidth(flags);
	const titles = [
		run && runTitle(run),
		run && [run.unit, run.version, run.command].filter(Boolean).join(' '),
		undefined,
	].map(words => guard.spans(spans(' ', bold(trace.name), words && dim(` · ${words}`))));
	const name = titles.find(title => lineWidth(title) <= room) ?? cutMiddle(titles.at(-1)!, room);
	return [
		cutEnd([...padLine([...name, ...flags], columns - lineWidth(right)), ...right], columns),
		verdictLine(world, run),
	];
}

function tabs({view: current}: State, namesAll: boolean): Line {
	return views.flatMap(({name}, index): Line => {
		return name === current
			? [{text: ' '}, {text: `${index + 1} ${name}`, tone: 'match' as const}, {text: ' '}]
			: [dim(namesAll ? ` ${index + 1} ${name} ` : ` ${index + 1}`)];
	});
}

function verdictLine({trace, guard, columns, loading}: World, run: ReturnType<typeof currentRun>): Line {
	if (loading !== undefined) {
		const done = Math.round(loading * 20);
		return spans(
			accent(` ${'█'.repeat(done)}`),
			dim('░'.repeat(20 - done)),
			` reading ${Math.floor(loading * 100)}%`,
			dim(' · the keys work meanwhile'),
		);
	}
	if (!run) return [dim(' Waiting for the first record…')];
	const others = trace.store.runs.filter(
		other => other !== run && verdictOf(trace, other).findings.some(isProblem),
	).length;
	const verdict = guard.spans(headline(verdictOf(trace, run), guard));
	// The line number is the proof, so it is the cause that gives way.
	const tail = spans(
		verdict.at(-1)!.text.startsWith(' (line') && verdict.pop(),
		others > 0 && bad(` · ${count(others, 'other run')} in trouble`),
	);
	const room = columns - 1 - lineWidth(tail);
	const shortened = verdict.map(span => (span.tone === 'dim' && span.text.startsWith('module.') ? dim('m…') : span));
	return [{text: ' '}, ...cutEnd(lineWidth(verdict) > room ? shortened : verdict, room), ...tail];
}
