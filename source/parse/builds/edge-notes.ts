import type {LogText} from '../../log/log-text.ts';
import type {Build, ClaimCause, Notes} from '../../store/facts/builds.ts';
import type {Run} from '../../store/facts/run.ts';
import {detached, type NodeTable} from '../../store/node.ts';
import {parseAddress} from '../../terraform/address.ts';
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

const key = String.raw`"(?:[^"\\]|\\.){0,4096}"`;
const quoted = String.raw`"((?:[^"\\]|\\.){0,4096})"`;
/** A name as lists print it: unquoted, with spaces in its keys and suffix. */
const bare = String.raw`((?:[^\s"]|${key}){1,4096}?(?: \([^()]{1,80}\)){0,3})`;

type Form = {
	pattern: RegExp;
	cause: ClaimCause;
	/** The names of the waiting node and the other, where they are not just the two that the line gives. */
	names?: (first: string, second: string) => [string, string];
	isReversed?: boolean;
	cancels?: boolean;
};
const bothQuoted: Partial<Form> = {names: (first, second) => [unquote(first), unquote(second)]};
const form = (text: string, cause: ClaimCause, rest: Partial<Form> = {}): Form => ({
	pattern: new RegExp(`^${text}$`),
	cause,
	...rest,
});

const forms: Form[] = [
	form(`ModuleExpansionTransformer: ${bare} must wait for expansion of ${bare}`, 'module'),
	form(`resource ${bare} using provider ${bare}`, 'provider'),
	form(`DestroyEdgeTransformer2?: ${bare} has stored dependency of ${bare}`, 'destroy order'),
	form(`DestroyEdgeTransformer: connecting creator/destroyer: ${bare}, ${bare}`, 'destroy order'),
	form(`DestroyEdgeTransformer: connecting creator ${quoted} with destroyer ${quoted}`, 'destroy order', bothQuoted),
	form(`DestroyEdgeTransformer: ${quoted} depends on ${quoted}`, 'destroy order', bothQuoted),
	form(`DestroyEdgeTransformer: destruction of ${quoted} depends on ${bare}`, 'destroy order', {
		names: (address, destroyer) => [destroyer, `${unquote(address)} (destroy)`],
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
const references = new RegExp(String.raw`^ReferenceTransformer: ${quoted} references: \[`);
const listedName = new RegExp(`${bare}(?: |$)`, 'y');
const needs = new RegExp(String.raw`^ProviderTransformer: ${quoted} \(\S+\) needs (?:exactly )?(\S.*)$`);
const location = new RegExp(
	String.raw`^Attach\w+: attaching to ${quoted} \S+ config from (?:hcl\.Range\{Filename:${quoted}, Start:hcl\.Pos\{Line:(\d+)|(.{1,500}?):(\d+),)`,
);

export function readNotes(build: Build, text: LogText, table: NodeTable): Notes {
	const notes: Notes = {claims: [], nodes: new Set()};
	for (const line of build.noteLines ?? []) readNote(text.entry(line).content.trimEnd(), line, table, notes);
	return notes;
}

export function readLocations(run: Run, text: LogText): Map<string, string> {
	const locations = new Map<string, string>();
	for (const line of run.locationLines) {
		const match = location.exec(text.entry(line).content);
		if (match)
			locations.set(
				detached(parseAddress(unquote(match[1]!)).config),
				[unquote(match[2] ?? match[4]!), match[3] ?? match[5]].join(':'),
			);
	}
	return locations;
}

function readNote(message: string, line: number, table: NodeTable, {claims, nodes}: Notes): void {
	let match = references.exec(message);
	if (match) {
		const from = table.intern(unquote(match[1]!));
		const list = message.slice(match[0].length, -1);
		nodes.add(from);
		listedName.lastIndex = 0;
		for (let name = listedName.exec(list); name && message.endsWith(']'); name = listedName.exec(list)) {
			const to = table.intern(name[1]!);
			// Terraform lists references to destroy nodes but draws no edge to them.
			if (to !== from && !to.name.includes(' (destroy')) claims.push({from, to, line, cause: 'reference'});
		}
		return;
	}
	match = needs.exec(message);
	if (match) {
		claims.push({from: table.intern(unquote(match[1]!)), to: table.intern(match[2]!), line, cause: 'provider'});
		return;
	}
	for (const {pattern, cause, names, isReversed, cancels} of forms) {
		match = pattern.exec(message);
		if (!match) continue;
		const [first, second] = names?.(match[1]!, match[2]!) ?? [match[1]!, match[2]!];
		if (first === second) return;
		const from = table.intern(first);
		const to = (cause === 'module' && table.find(`${second} (expand)`)) || table.intern(second);
		claims.push({from, to, line, cause, cancels: cancels || isReversed});
		if (isReversed) claims.push({from: to, to: from, line, cause});
		return;
	}
}
