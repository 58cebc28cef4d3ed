import type {Entry} from '../../log/entry.ts';
import type {Build} from '../../store/facts/builds.ts';
import type {Planned} from '../../store/facts/plans.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {type RuleSets, type Rules, restOf} from '../rules.ts';
import {verbNamed} from './actions.ts';
import {newValueRules} from './new-values.ts';
import {oldDiffRules} from './old-diffs.ts';
import {reasonRules} from './reason-rules.ts';

const changeFor = /^(\w+) change for (.+?)(?: (?:deposed object )?([\da-f]{8}))?$/;
const applying = /^(.+): applying the planned (\w+) change$/;
const moved = /^(?:resource (?:instance )?)?(.+) has moved to (.+)$/;
const imported = /^(.+) (".*") produced instance object of type \S+$/;

/** Rules for the lines that say what is planned, and why. */
export function planRules(context: Context): RuleSets {
	const {run, store} = context;
	const {plan} = run;
	let listingBuild: Build | undefined;

	function plannedIn(entry: Entry, rest: number): Planned | undefined {
		const [, name = '', address = '', deposed] = changeFor.exec(restOf(entry, rest)) ?? [];
		const verb = verbNamed(name);
		return (
			verb && {line: entry.line, node: store.nodes.intern(address), action: verb.action, order: verb.order, deposed}
		);
	}

	function onRecorded(entry: Entry, rest: number): void {
		const planned = plannedIn(entry, rest);
		if (planned) plan.recorded.push(Object.assign(planned, {time: context.timeOf(entry)}));
	}

	function onListed(entry: Entry, rest: number): void {
		if (listingBuild !== run.builds.at(-1)) plan.listed = [];
		listingBuild = run.builds.at(-1);
		const planned = plannedIn(entry, rest);
		if (planned) plan.listed.push(planned);
	}

	function onApplying(entry: Entry): void {
		const [, address = '', name = ''] = applying.exec(entry.content) ?? [];
		const verb = verbNamed(name);
		if (!verb) return;
		const {line, time} = context.momentOf(entry);
		plan.begun.push({line, time, node: store.nodes.intern(address), ...verb});
	}

	function onMove(entry: Entry, rest: number): void {
		const [, from, to] = moved.exec(restOf(entry, rest)) ?? [];
		if (from && to) plan.moves.push({line: entry.line, from: store.nodes.intern(from), to: store.nodes.intern(to)});
	}

	function onImported(entry: Entry, rest: number): void {
		const [, address, quotedId = ''] = imported.exec(restOf(entry, rest)) ?? [];
		const [id = ''] = quotedStrings(quotedId);
		if (address) plan.imports.set(store.nodes.intern(address), {line: entry.line, id: detached(id)});
	}

	const rules: Rules = {
		'writeChange: recorded ': onRecorded,
		'EvalWriteDiff: recorded ': onRecorded,
		'DiffTransformer: found ': onListed,
		'… change': onApplying,
		'refactoring.ApplyMoves: ': onMove,
		'graphNodeImportState: import ': onImported,
	};
	return [rules, reasonRules(context), newValueRules(context), oldDiffRules(context)];
}
