import type {Failure} from '../../query/verdict/failures/failure.ts';
import type {FindingBase} from '../../query/verdict/finding.ts';
import type {Step} from '../../store/facts/builds.ts';
import type {Place} from '../../store/facts/place.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {cutMiddle, type Line, type Span} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {bad, capped, dim, indented, labelSpans, linked, nameSpans, type Row, row, spans, warn} from '../row.ts';
import {count} from '../words.ts';

/** Where a finding is told in full. */
export type Scene = {
	trace: Trace;
	run: Run;
	guard: Guard;
	/** Limits each list. */
	most: number;
	/** The graph that its nodes lead to. */
	step: Step | undefined;
	/** A node that the reader already has in front of them. */
	given: Node | undefined;
};

/** A finding's words. The header, the Problems view, `summary`, its JSON and the report are all made from these. */
export type Telling = {
	/** Its `kind` in JSON. */
	kind: string;
	label: Span;
	/** One line. With `detail` it is still raw: the guard comes later. */
	message: string;
	detail?: string | undefined;
	place?: Place | undefined;
	/** What it is about, where that is not its nodes. */
	subject?: Line;
	/** Stands for the message in the one-line verdict. */
	brief?: string | undefined;
	/** What follows the detail. Without this, a list of its nodes. */
	rows?(scene: Scene): Row[];
	/** Further fields of its JSON. */
	json?(scene: Scene): object;
};

export const labels = {
	error: bad('✖ Error'),
	waiting: warn('◐ Waiting'),
	warning: warn('▲ Warning'),
	note: {text: '● Note', tone: 'info'},
} satisfies Record<string, Span>;

export const placeWords = ({file, line}: Place) => `${file}:${line}`;

/** A message and its detail are masked as one text, since a secret can run from one into the other. */
export function guarded({message, detail}: Pick<Telling, 'message' | 'detail'>, guard: Guard) {
	const [first = '', ...rest] = guard.text(detail ? `${message}\n${detail}` : message).split('\n');
	return {message: first, detail: rest.join('\n')};
}

export function subjectOf({nodes}: FindingBase, {subject}: Telling, isLabel = false): Line {
	const [first] = nodes;
	const name = first && (isLabel ? labelSpans(first) : nameSpans(first.name));
	return subject ?? spans(name, nodes.length > 1 && ` +${nodes.length - 1}`);
}

/** A title and its rows, on one line where there is one row. */
export function titled(title: string, rows: readonly Row[]): Row[] {
	const [first, ...rest] = rows;
	if (!first) return [];
	return rest.length === 0
		? [{...first, spans: spans(dim(`${title} `), first.spans)}]
		: [row(dim(title)), ...indented(rows)];
}

/** Too many instances of one resource to list are counted. */
export function nodeRows(nodes: readonly Node[], {most, step}: Scene, isInferred = false, mostApart = most + 1): Row[] {
	const mark = isInferred && dim(' (inferred)');
	const groups = groupBy(nodes, node => (nodes.length > mostApart ? node.address.shared : node.name));
	return capped([...groups], most, ([name, same]) =>
		linked(
			{node: same[0], step},
			nameSpans(name),
			same.length > 1 && dim(` (${count(same.length, 'instance')})`),
			mark,
		),
	);
}

const signWords = {
	provisioner: 'a provisioner failed',
	creation: 'its creation failed',
	'sub-graph': 'it failed, and the log does not say why',
	skips: 'failed, since what follows it was skipped',
};
const mostSuspects = 5;

/** Old versions put the address before the message. */
const ownWords = ({message, node}: Pick<Failure, 'message' | 'node'>) =>
	node && message.startsWith(`${node.name}: `) ? message.slice(node.name.length + ': '.length) : message;

/** An error's first line, or how it shows where the log has none. */
export function messageOf({message, sign, node, suspects = []}: Failure): string {
	if (message || !sign) return ownWords({message, node});
	if (node || sign !== 'skips') return signWords[sign];
	const isFew = suspects.length > 1 && suspects.length <= mostSuspects;
	return `something failed${isFew ? `: at least one of ${suspects.map(({name}) => name).join(', ')}` : ''}`;
}

const longestConsequence = 70;

/** Errors that only follow from a stop or a crash. They are the first to go where room is short. */
export function consequenceRows(title: string, failures: readonly Failure[], {most, guard}: Scene): Row[] {
	const groups = groupBy(most > 1 ? failures.filter(({sign}) => !sign) : [], ownWords);
	const rows = capped([...groups], most, ([words, [first, ...others]]) => {
		if (!first) return [];
		const {line, node, detail} = first;
		const onNode = node ? ` on ${node.name}` : '';
		const where = others.length > 0 ? ` × ${others.length + 1}` : onNode;
		const message = spans(guarded({message: words, detail}, guard).message);
		return linked(
			{line, node},
			cutMiddle(message, longestConsequence * Math.ceil(most / 6)),
			dim(`${where} · line ${line}`),
		);
	});
	return titled(title, rows);
}

export function consequencesJson(failures: readonly Failure[], guard: Guard) {
	const json = (each: Failure) => guarded({message: messageOf(each), detail: each.detail}, guard).message;
	return {consequences: failures.map(each => ({message: json(each), line: each.line, node: each.node}))};
}
