import type {HttpRequest} from '../../../store/facts/calls.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import {addTo, groupBy} from '../../../store/groups.ts';
import type {Trace} from '../../../store/trace.ts';
import {isApplying} from '../../../terraform/graph-kinds.ts';
import type {Caller} from './caller.ts';
import {type Errand, errandCallers, requestText} from './errand.ts';
import {holdersOf, intervalOf} from './matching.ts';
import {type WorkSpan, workSpans} from './spans.ts';

/**
 * Callers of requests that carry no RPC's id, where the API has paths like `…/configmaps/NAME`, as Kubernetes, Azure
 * and Google do. The requests about one object are taken as one errand, of an instance whose type fits the collection.
 * `types` are those at work.
 */
export function objectCallers(
	trace: Trace,
	run: Run,
	walk: Walk,
	requests: readonly HttpRequest[],
	types: Iterable<string>,
): Map<HttpRequest, Caller> {
	const typesByCollection = new Map<string, string[]>();
	for (const type of types) for (const name of collectionsFor(type)) addTo(typesByCollection, name, type);
	const callers = new Map<HttpRequest, Caller>();
	for (const [collection, objects] of objectsIn(trace, requests, new Set(typesByCollection.keys()))) {
		const spans = (typesByCollection.get(collection) ?? []).flatMap(type => spansOf(trace, walk, type));
		// In an apply, an object that is only read may be anyone's parent or neighbour.
		const owned = objects.filter(own => !isApplying(walk.kind) || own.some(({method}) => !isRead(method)));
		const errands = owned.flatMap(errandOf).sort(byLine);
		const found = errandCallers(trace, run, errands, holdersOf(errands, spans.sort(byLine)));
		for (const [index, caller] of found.entries()) {
			if (!caller || caller === 'unpaired') continue;
			const own: Caller = caller.node ? {...caller, certainty: 'object'} : caller;
			for (const request of errands[index]?.requests ?? []) callers.set(request, own);
		}
	}
	return callers;
}

const byLine = (a: {line: number}, b: {line: number}) => a.line - b.line;
const isRead = (method: string) => method === 'GET' || method === 'HEAD';

/** For `google_compute_network`: `computenetworks` and `networks`. */
function collectionsFor(type: string): string[] {
	const [, ...words] = type.replace(/_v\d\w*$/, '').split('_');
	return words.map((_, index) => plural(words.slice(index).join('')));
}

function plural(word: string): string {
	if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
	return /(?:s|x|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

function spansOf(trace: Trace, walk: Walk, type: string): WorkSpan[] {
	if (isApplying(walk.kind))
		return workSpans(trace, walk, {of: 'type', type, isDataSource: false}, 'ApplyResourceChange');
	return [
		...workSpans(trace, walk, {of: 'type', type, isDataSource: false}, 'ReadResource'),
		...workSpans(trace, walk, {of: 'type', type, isDataSource: true}, 'ReadDataSource'),
	];
}

/** By collection, the requests about each object. A POST to the collection joins the object that its body names. */
function objectsIn(trace: Trace, requests: readonly HttpRequest[], collections: ReadonlySet<string>) {
	const byPath = new Map<string, HttpRequest[]>();
	for (const same of groupBy(requests, ({target}) => target).values()) {
		const path = same[0] ? trace.readUrl(same[0]).replace(/\/?(?:\?.*)?$/s, '') : '';
		for (const request of same) addTo(byPath, path, request);
	}
	const objects = new Map<string, HttpRequest[][]>();
	const collectionAt = (path: string, fromEnd: number) =>
		path.split('/').at(-fromEnd)?.toLowerCase().replace(/[_-]/g, '');
	for (const [path, own] of byPath) {
		const [parent = '', last = ''] = [collectionAt(path, 2), collectionAt(path, 1)];
		if (collections.has(parent)) addTo(objects, parent, own);
		else if (collections.has(last)) for (const lone of joinPosts(trace, path, own, byPath)) addTo(objects, last, lone);
	}
	return objects;
}

/** Returns the POSTs that made no object which was asked about later, with those that repeat a body together. */
function joinPosts(trace: Trace, path: string, requests: HttpRequest[], byPath: Map<string, HttpRequest[]>) {
	const lone = new Map<string, HttpRequest[]>();
	for (const post of requests.filter(({method}) => method === 'POST')) {
		const text = requestText(trace, post);
		const words = new Set(text.split(/[^\w.-]+/));
		const named = [...words].flatMap(word => {
			const object = byPath.get(`${path}/${word}`);
			return object?.some(({line}) => line > post.line) ? [object] : [];
		});
		if (named.length === 1) named[0]?.push(post);
		else if (named.length === 0) addTo(lone, text, post);
	}
	return lone.values();
}

function errandOf(requests: HttpRequest[]): Errand[] {
	const intervals = requests.sort(byLine).map(intervalOf);
	const [first] = intervals;
	const last = intervals.reduce((latest, each) => (each.endLine > latest.endLine ? each : latest));
	return first ? [{...first, endLine: last.endLine, endTime: last.endTime, requests}] : [];
}
