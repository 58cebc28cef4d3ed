import type {Entry} from '../../log/entry.ts';
import type {LogText} from '../../log/log-text.ts';
import type {Build, ClaimCause, Notes} from '../../store/facts/builds.ts';
import type {Place} from '../../store/facts/place.ts';
import type {Run} from '../../store/facts/run.ts';
import {memo} from '../../store/memo.ts';
import {detached, type NodeTable} from '../../store/node.ts';
import {TextTable} from '../../store/text-table.ts';
import {isDestroying, parseAddress, twinName} from '../../terraform/address.ts';
import {unquote} from '../go-text.ts';

/** The pass only notes where these lines are. */
export const notePrefixes = [
	'ReferenceTransformer: ',
	'ProviderTransformer: "',
	'resource ',
	'ModuleExpansionTransformer: ',
	'DestroyEdgeTransformer',
	'CBDEdgeTransformer: ',
];

const linesBetweenClockReads = 64;

const key = String.raw`"(?:[^"\\]|\\.){0,4096}"`;
const quoted = String.raw`"((?:[^"\\]|\\.){0,4096})"`;
const address = String.raw`(?:[^\s"]|${key}){1,4096}?`;
/** A name as lists print it: unquoted, with spaces in its keys and suffix. */
const bare = String.raw`(${address}(?: triggered by ${address})?(?: \([^()]{1,80}\)){0,3})`;

/** What one line says: that `from` waits for each of `to`. */
type Note = {from: string; to: string[]; cause: ClaimCause; isReversed?: boolean; cancels?: boolean};

type Form = Omit<Note, 'from' | 'to'> & {
	pattern: RegExp;
	/** The names of the waiting node and the others, where they are not just the two that the line gives. */
	names?: (first: string, second: string) => [from: string, ...to: string[]];
};

const listedName = new RegExp(`${bare}(?: |$)`, 'gy');
const namesInList = (list: string) => Array.from(list.matchAll(listedName), ([, name = '']) => name);
const bothQuoted: Partial<Form> = {names: (first, second) => [unquote(first), unquote(second)]};
const firstQuoted: Partial<Form> = {names: (first, second) => [unquote(first), second]};
const form = (text: string, cause: ClaimCause, rest: Partial<Form> = {}): Form => ({
	pattern: new RegExp(`^${text}$`),
	cause,
	...rest,
});

const forms: Form[] = [
	// A list that was cut short still names its owner.
	form(String.raw`ReferenceTransformer: ${quoted} references: \[(?:(.*)\]|.*)`, 'reference', {
		names: (owner, list) => [unquote(owner), ...namesInList(list)],
	}),
	form(`ReferenceTransformer: ${quoted} references: ${bare}`, 'reference', firstQuoted),
	form(String.raw`ProviderTransformer: ${quoted} \(\S+\) needs (?:exactly )?(\S.*)`, 'provider', firstQuoted),
	form(`ModuleExpansionTransformer: ${bare} must wait for expansion of ${bare}`, 'module'),
	form(`resource ${bare} using provider ${bare}`, 'provider'),
	form(`DestroyEdgeTransformer2?: ${bare} has stored dependency of ${bare}`, 'destroy order'),
	form(`DestroyEdgeTransformer: connecting creator/destroyer: ${bare}, ${bare}`, 'destroy order'),
	form(`DestroyEdgeTransformer: connecting creator ${quoted} with destroyer ${quoted}`, 'destroy order', bothQuoted),
	form(`DestroyEdgeTransformer: ${quoted} depends on ${quoted}`, 'destroy order', bothQuoted),
	form(`DestroyEdgeTransformer: destruction of ${quoted} depends on ${bare}`, 'destroy order', {
		names: (destroyed, destroyer) => [destroyer, twinName(unquote(destroyed), 'destroy')],
	}),
	form(`CBDEdgeTransformer: (?:inverting edge:|reversing edge) ${bare} [=-]> ${bare}`, 'create_before_destroy', {
		isReversed: true,
	}),
	form(`CBDEdgeTransformer: destroy depends on dependence: ${bare} => ${bare}`, 'create_before_destroy'),
	form(String.raw`\w+: skipping ${bare} => ${bare} inter-module-instance dependency`, 'reference', {cancels: true}),
	form(String.raw`\w+: skipping inter-provider edge ${bare}->${bare} which creates a cycle`, 'destroy order', {
		cancels: true,
	}),
];

function noteIn(message: string): Note | undefined {
	for (const {pattern, names, cause, isReversed, cancels} of forms) {
		const match = pattern.exec(message);
		if (!match) continue;
		const [, first = '', second = ''] = match;
		const [from, ...to] = names?.(first, second) ?? [first, second];
		return {from, to, cause, isReversed, cancels};
	}
	return undefined;
}

/** Each build of a configuration repeats most of the notes of the one before. */
const internedNotesOf = memo(
	(_: NodeTable) => new TextTable(),
	table => [table],
);

/** For a build that has no dump to name its nodes. */
export function internNote(entry: Entry, table: NodeTable): void {
	const interned = internedNotesOf(table);
	if (interned.find(entry.bytes, entry.start, entry.end) !== -1) return;
	interned.add(entry.bytes, entry.start, entry.end);
	const note = noteIn(entry.content);
	if (!note) return;
	const {isResource, role, instance} = table.intern(note.from).address;
	for (const name of note.to) table.intern(name);
	// An instance that only goes away has no node under its plain address, by which the plan names it.
	if (isResource && (isDestroying(role) || role === 'forget')) table.intern(instance);
}

/** It starts again when the build ends, since from 1.13 only the last dump names the nodes. */
const readingOf = memo(
	(_: Build): {notes: Notes; linesRead: number} => ({notes: {claims: [], nodes: new Set()}, linesRead: 0}),
	build => [build, build.isFinished],
);

/** Reads on in a build's notes until the `deadline`. Returns whether it has caught up. */
export function prepareNotes(build: Build, text: LogText, table: NodeTable, deadline: number): boolean {
	const reading = readingOf(build);
	const lines = build.noteLines ?? [];
	while (reading.linesRead < lines.length) {
		for (const line of lines.slice(reading.linesRead, reading.linesRead + linesBetweenClockReads)) {
			const note = noteIn(text.entry(line).content.trimEnd());
			if (note) addNote(reading.notes, note, line, table);
			reading.linesRead++;
		}
		if (Date.now() >= deadline) break;
	}
	return reading.linesRead === lines.length;
}

export function readNotes(build: Build, text: LogText, table: NodeTable): Notes {
	prepareNotes(build, text, table, Number.POSITIVE_INFINITY);
	return readingOf(build).notes;
}

/** A name that the pass did not intern is in none of the log's graphs, and is passed over. */
function addNote({claims, nodes}: Notes, note: Note, line: number, table: NodeTable): void {
	const {cause, isReversed, cancels} = note;
	const from = table.find(note.from);
	if (!from) return;
	const isReference = cause === 'reference' && !cancels;
	if (isReference) nodes.add(from);
	for (const name of note.to) {
		const expansion = cause === 'module' ? table.find(twinName(name, 'expand')) : undefined;
		const to = expansion ?? table.find(name);
		// Terraform lists references to destroy nodes but draws no edge to them.
		if (!to || name === note.from || (isReference && isDestroying(to.address.role))) continue;
		claims.push({from, to, line, cause, cancels: cancels || isReversed});
		if (isReversed) claims.push({from: to, to: from, line, cause});
	}
}

const goRange = String.raw`hcl\.Range\{Filename:${quoted}, Start:hcl\.Pos\{Line:(\d+)`;
const attachment = new RegExp(
	String.raw`^Attach\w+: attaching to ${quoted} \S+ (?:config|removed block) from (?:${goRange}|(.{1,500}?):(\d+),)`,
);

/** Where each resource is declared, by its address. */
export function readPlaces(run: Run, text: LogText): Map<string, Place> {
	const places = new Map<string, Place>();
	for (const line of run.locationLines) {
		const [, name, rangeFile, rangeLine, plainFile = '', plainLine] = attachment.exec(text.entry(line).content) ?? [];
		if (name === undefined) continue;
		const file = detached(rangeFile === undefined ? plainFile : unquote(rangeFile));
		places.set(detached(parseAddress(unquote(name)).config), {file, line: Number(rangeLine ?? plainLine)});
	}
	return places;
}
