import {Bytes} from '../../log/bytes.ts';
import {space} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import type {Build} from '../../store/facts/builds.ts';
import type {Planned} from '../../store/facts/plans.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {type RuleSets, type Rules, restOf} from '../rules.ts';
import {verbAt} from './actions.ts';
import {newValueRules} from './new-values.ts';
import {oldDiffRules} from './old-diffs.ts';
import {reasonRules} from './reason-rules.ts';

const changeFor = Bytes.of(' change for ');
const deposedKey = / (?:deposed object )?([\da-f]{8})$/;
const deposedKeyLength = 8;
const applying = Bytes.of(': applying the planned ');
const moved = /^(?:resource (?:instance )?)?(.+) has moved to (.+)$/;
const imported = /^(.+) (".*") produced instance object of type \S+$/;

/** Rules for the lines that say what is planned, and why. */
export function planRules(context: Context): RuleSets {
	const {run, store} = context;
	const {plan} = run;
	let listingBuild: Build | undefined;

	function plannedIn(entry: Entry, rest: number): Planned | undefined {
		const {bytes, end, line} = entry;
		const verbEnd = bytes.wordEnd(rest, end);
		const start = verbEnd + changeFor.length;
		const verb = start < end && bytes.has(verbEnd, changeFor) ? verbAt(bytes, rest, verbEnd) : undefined;
		if (!verb) return undefined;
		const key = bytes.codes[end - deposedKeyLength - 1] === space ? deposedKey.exec(restOf(entry, start)) : null;
		const node = store.nodes.internAt(bytes, start, end - (key?.[0].length ?? 0));
		return {line, node, action: verb.action, order: verb.order, deposed: key?.[1]};
	}

	function onRecorded(entry: Entry, rest: number): void {
		const planned = plannedIn(entry, rest);
		if (!planned) return;
		const {line, node, action, order, deposed} = planned;
		plan.recorded.push({line, node, action, order, deposed, time: context.timeOf(entry)});
	}

	function onListed(entry: Entry, rest: number): void {
		if (listingBuild !== run.builds.at(-1)) plan.listed = [];
		listingBuild = run.builds.at(-1);
		const planned = plannedIn(entry, rest);
		if (planned) plan.listed.push(planned);
	}

	function onApplying(entry: Entry): void {
		const {bytes, start, line} = entry;
		const end = entry.end - ' change'.length;
		const addressEnd = bytes.findLast(applying, start + 1, end);
		const verb = addressEnd === -1 ? undefined : verbAt(bytes, addressEnd + applying.length, end);
		if (!verb) return;
		const node = store.nodes.internAt(bytes, start, addressEnd);
		plan.begun.push({line, time: context.timeOf(entry), node, action: verb.action, order: verb.order});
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
