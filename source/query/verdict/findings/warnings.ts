import type {Place} from '../../../store/facts/place.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import {split} from '../failures/failure.ts';
import {type FindingBase, type Inquiry, nodesOf, walkAt} from '../finding.ts';

export type Warning = FindingBase & {kind: 'warning'; message: string; detail: string; place: Place | undefined};

type Said = {message: string; detail: string; line: number; place?: Place | undefined; node?: Node | undefined};

export function warningFindings({run}: Inquiry): Warning[] {
	const warnings: Said[] = [
		...run.diagnostics
			.filter(({isError}) => !isError)
			.map(each => ({...each, ...split(`${each.summary}\n${each.detail}`)})),
		...run.errors.filter(({weight}) => weight === 'warning').map(each => ({...each, ...split(each.message)})),
	];
	// In 0.12 and 0.13 core repeats a diagnostic as its summary, a colon and its detail.
	const summaries = new Set(warnings.map(({message}) => message));
	const summaryOf = ({message}: Said) => {
		const [head = ''] = message.split(': ', 1);
		return summaries.has(head) ? head : message;
	};
	return [...groupBy(warnings, summaryOf)].flatMap(([message, group]) => {
		const told = group.find(({place}) => place) ?? group[0];
		if (!told) return [];
		const {line, place} = told;
		const nodes = nodesOf(group);
		// One node's detail need not be true of another.
		const isShared = nodes.length < 2 || group.every(({detail}) => detail === told.detail || detail === '');
		const build = walkAt(run.walks, told)?.build;
		return {kind: 'warning', weight: 'remark', message, detail: isShared ? told.detail : '', place, line, nodes, build};
	});
}
