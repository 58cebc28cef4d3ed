import {withoutReferences} from '../../providers/sdk-words.ts';
import {lastGraphStep} from '../../query/graph/graphs.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Line, Span} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';
import {bold, dim, indented, linked, type Row, row, spans} from '../row.ts';
import {count} from '../words.ts';
import {withAppendixInBrief} from './appendix.ts';
import {withoutCallWords} from './causes.ts';
import {tell} from './findings/index.ts';
import {guarded, nodeRows, placeWords, type Scene, subjectOf, type Telling, titled} from './telling.ts';

/** From this limit on a finding's lists, its words are not shortened. */
const roomyFrom = 20;
const longestTitle = 400;
const charactersForEachItem = 110;

/** A message that names its own kind gets only the mark. */
function labelFor({label}: Telling, message: string): Span {
	const namesItself = /^(?:Error|Warning)\b/.test(message);
	return {...label, text: namesItself ? label.text.slice(0, 1) : `${label.text}:`};
}

/** Providers put the cause last, so a text that is too long loses its middle, and keeps more of its end. */
function withoutMiddle(text: string, longest: number): string {
	if (text.length <= longest) return text;
	const head = text.slice(0, Math.floor(longest * 0.35)).replace(/(?<=\s)\S{1,30}$/, '');
	const tail = text.slice(-Math.floor(longest * 0.65)).replace(/^\S{1,30}(?=\s)/, '');
	return `${head.trimEnd()} … ${tail.trimStart()}`;
}

/** Ids and links go before any word does. */
export const inOneLine = (text: string, longest: number) =>
	text.length <= longest ? text : withoutMiddle(withoutReferences(text), longest);

export function findingTitle(finding: Finding, run: Run, guard: Guard, longest = longestTitle): Line {
	const telling = tell(finding, run);
	const subject = subjectOf(finding, telling);
	const words = guarded(telling, guard);
	// An error's summary is often general, and its detail ends with the cause.
	const detail = finding.kind === 'error' ? withAppendixInBrief(words.message, words.detail) : '';
	const cause = detail.replace(/\s+/g, ' ').trim();
	const message = inOneLine(cause ? `${words.message.replace(/[:.]$/, '')}: ${cause}` : words.message, longest);
	if (subject.length === 0) return spans(labelFor(telling, message), ' ', message);
	return spans(labelFor(telling, ''), ' ', subject, dim(' · '), message);
}

function sceneOf(trace: Trace, run: Run, {build}: Finding, guard: Guard, most: number, given?: Node): Scene {
	return {trace, run, guard, most, given, step: build && lastGraphStep(build)};
}

/** A finding in full. `most` limits each of its lists; `given` is a node that the reader has in front of them. */
export function findingRows(trace: Trace, run: Run, finding: Finding, guard: Guard, most = 100, given?: Node): Row[] {
	const {nodes, isInferred, skipped = []} = finding;
	const scene = sceneOf(trace, run, finding, guard, most, given);
	const telling = tell(finding, run, given);
	const line =
		finding.explains?.find(({node}) => given && node === given && finding.kind === 'error')?.line ?? finding.line;
	const words = guarded(telling, guard);
	const longest = most < roomyFrom ? charactersForEachItem * (most + 2) : Number.POSITIVE_INFINITY;
	const isBrief = finding.kind === 'error' && (most < roomyFrom || given !== undefined);
	const shorten = (text: string) =>
		withoutMiddle(isBrief ? withoutCallWords(text, finding.first, scene) : text, longest);
	const message = shorten(words.message);
	const isCramped = finding.kind === 'error' && most < roomyFrom;
	const detail = isCramped ? withAppendixInBrief(words.message, words.detail) : words.detail;
	const place = telling.place ? `${placeWords(telling.place)} · ` : '';
	const isGiven = nodes.length === 1 && nodes[0] === given && !isInferred;
	const skipMark = scene.step?.result === 'inferred' ? ' (inferred)' : '';
	const skips = `skipped ${count(skipped.length, 'resource')}${skipMark}:`;
	const mark = isInferred && nodes.length === 0 ? ' (inferred)' : '';
	const body = [
		...detailRows(shorten(detail), most, finding.evidence?.[0] ?? line),
		...(telling.rows?.(scene) ?? (isGiven ? [] : titled('on:', nodeRows(nodes, scene, isInferred)))),
		...titled(skips, nodeRows(skipped, scene, false, 0)),
	];
	const head = linked({line}, labelFor(telling, message), ' ', bold(message), dim(`${mark} · ${place}line ${line}`));
	return [head, ...indented(body)];
}

function detailRows(detail: string, most: number, line: number): Row[] {
	const texts = detail.split('\n').filter(text => text.trim() !== '');
	const rows = texts.map(text => linked({line}, text));
	const room = Math.max(most, 4);
	if (most >= roomyFrom || rows.length <= room + 1) return rows;
	const [head, tail] = [Math.floor(room / 2), Math.ceil(room / 2)];
	return [...rows.slice(0, head), row(dim(`… ${count(rows.length - room, 'more line')} …`)), ...rows.slice(-tail)];
}

export function findingJson(trace: Trace, run: Run, finding: Finding, guard: Guard) {
	const {line, nodes, skipped = [], evidence = [], isInferred = false} = finding;
	const telling = tell(finding, run);
	const {message, detail} = guarded(telling, guard);
	return {
		kind: telling.kind,
		message,
		line,
		nodes,
		detail: detail || undefined,
		location: telling.place && placeWords(telling.place),
		inferred: isInferred,
		evidence,
		skipped,
		consequences: [],
		...telling.json?.(sceneOf(trace, run, finding, guard, Number.POSITIVE_INFINITY)),
	};
}
