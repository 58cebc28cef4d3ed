import {accent, bad, bold, dim, spans} from '../../present/row.ts';
import {unitCounts} from '../../present/terragrunt/units.ts';
import {outcomeLabels} from '../../present/verdict/headline.ts';
import {count, runTitle} from '../../present/words.ts';
import {type TerragruntVerdict, terragruntOf} from '../../query/terragrunt/units.ts';
import {overviewOf} from '../../query/verdict/overview.ts';
import {isProblem, verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {cutMiddle, cutStart, type Line, lineWidth, padLine} from '../../terminal/cells.ts';
import type {State, World} from '../state.ts';
import {runInView, views} from '../views/index.ts';
import {fitHeadline, runHeadline} from './verdict.ts';

/** With less room than this for the file's name, only the open view is named. */
const narrowestName = 18;
const progressWidth = 20;
/** From this many columns, other runs' trouble is told in full. */
const roomyFrom = 120;

/** The log and the views, then the verdict. */
export function headerLines(state: State, world: World): Line[] {
	const run = runInView(state, world);
	return [titleLine(state, world, run), spans(' ', verdictLine(world, run))];
}

function titleLine(state: State, {trace, guard, columns, loading}: World, run: Run | undefined): Line {
	const isLive = trace.isLive && loading === undefined;
	const flags = spans(isLive && accent(' ● live'), state.isRevealing && bad(' SECRETS SHOWN'));
	const roomBeside = (tabs: Line) => columns - lineWidth(tabs) - lineWidth(flags);
	const full = tabsOf(state, true);
	const tabs = roomBeside(full) >= narrowestName ? full : tabsOf(state, false);
	const name = guard.spans(spans(' ', bold(trace.name)));
	const descriptions = run ? [runTitle(run), [run.version, run.command].filter(Boolean).join(' '), run.command] : [];
	const title = descriptions
		.map(words => spans(name, words && guard.spans([dim(` · ${words}`)])))
		.find(line => lineWidth(line) < roomBeside(tabs));
	return spans(padLine(spans(title ?? cutMiddle(name, roomBeside(tabs) - 1), flags), columns - lineWidth(tabs)), tabs);
}

function tabsOf({view}: State, namesAll: boolean): Line {
	return views.flatMap(({name}, index) => {
		const label = `${index + 1} ${name}`;
		if (name === view) return spans(' ', {text: label, tone: 'match'}, ' ');
		return [dim(namesAll ? ` ${label} ` : ` ${index + 1}`)];
	});
}

function progressLine(share: number): Line {
	const done = Math.round(share * progressWidth);
	const bar = spans(accent('█'.repeat(done)), dim('░'.repeat(progressWidth - done)));
	return spans(bar, ` reading ${Math.floor(share * 100)}%`);
}

function verdictLine(world: World, run: Run | undefined): Line {
	const {trace, guard, columns, loading} = world;
	if (loading !== undefined) return progressLine(loading);
	const terragrunt = terragruntOf(trace);
	const isCalm = !run || !isTroubled(trace, run);
	if (terragrunt && isCalm && terragrunt.outcome !== 'completed') return unitsLine(world, terragrunt, run);
	if (!run) return [dim('Waiting for the first record…')];
	const troubled = trace.store.runs.filter(other => other !== run && isTroubled(trace, other)).length;
	const others = columns >= roomyFrom ? `${count(troubled, 'other run')} in trouble` : `+${troubled} ✖`;
	const tail = spans(troubled > 0 && bad(` · ${others}`));
	const unit = spans(run.unit && spans(unitName(world, run.unit), ' '));
	const room = columns - 1 - lineWidth(unit) - lineWidth(tail);
	const headline = runHeadline(trace, run, guard, room);
	// Green would speak for the whole file.
	const isOutdated = verdictOf(trace, run).outcome === 'completed' && overviewOf(trace).outcome !== 'completed';
	const outcome = isOutdated ? {text: headline.outcome.text} : headline.outcome;
	return spans(unit, fitHeadline({...headline, outcome}, guard, room), tail);
}

const isTroubled = (trace: Trace, run: Run) => verdictOf(trace, run).findings.some(isProblem);

function unitName({guard, columns}: World, unit: string): Line {
	return cutStart(guard.spans([bold(unit)]), Math.floor(columns / 4));
}

/** One unit that went well must not stand for a Terragrunt run that did not. */
function unitsLine(world: World, terragrunt: TerragruntVerdict, shown: Run | undefined): Line {
	const failed = terragrunt.units.filter(({outcome}) => outcome === 'failed' || outcome === 'crashed');
	const tail = spans(shown?.unit && spans(dim(' · showing '), unitName(world, shown.unit)));
	const headline = {
		outcome: outcomeLabels[terragrunt.outcome],
		subject: spans(failed.length > 0 && bold(failed.map(({name}) => name).join(', '))),
		cause: spans(unitCounts(terragrunt)),
		line: undefined,
	};
	return spans(fitHeadline(headline, world.guard, world.columns - 1 - lineWidth(tail)), tail);
}
