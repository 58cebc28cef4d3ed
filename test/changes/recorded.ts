import {readFileSync} from 'node:fs';
import {gunzipSync} from 'node:zlib';
import {changesAnswer} from '../../source/present/changes/changes.ts';
import {Guard} from '../../source/present/guard.ts';
import type {Trace} from '../../source/store/trace.ts';
import {openText} from '../helpers/logs.ts';

export const guard = new Guard(false);

export type Listed = {
	address: string;
	action: string;
	order: string | null;
	deposed: string | null;
	reason: string | null;
	reasons: {kind: string; line: number; resource: string | null; inferred: boolean}[];
	cause: string | null;
	attributes: string[];
	movedFrom: string | null;
	importId: string | null;
	applied: string | null;
	line: number;
	inferred: boolean;
};

/** What `terraform show -json` says of a change: see scripts/fixtures/changes-truth.ts. */
export type Truth = {
	address: string;
	actions: string[];
	reason?: string;
	movedFrom?: string;
	importId?: string;
	forcing?: string[];
	causes: string[];
};

export const fixture = (path: string) =>
	gunzipSync(readFileSync(new URL(`../fixtures/changes/${path}.gz`, import.meta.url))).toString();

export const truthOf = (name: string): Truth[] => JSON.parse(fixture(`truth/${name}.json`));

/** Each kind of input, made from one recording. A debug log is the trace without its TRACE records. */
export const inputs = {
	trace: (name: string) => fixture(`${name}.log`),
	console: (name: string) => fixture(`console/${name}.txt`),
	merged: (name: string) => fixture(`${name}.log`) + fixture(`console/${name}.txt`),
	debug: (name: string) =>
		fixture(`${name}.log`)
			.split(/^(?=\d{4}[-/]\d\d[-/]\d\d)/m)
			.filter(record => !/^\S+(?: \S+)? \[TRACE\]/.test(record))
			.join(''),
};

export const answerIn = (trace: Trace, isFlat = false) => changesAnswer(trace, trace.store.runs, isFlat, guard);

export const listedIn = (trace: Trace): Listed[] => JSON.parse(guard.json(answerIn(trace).json())).changes;

export const listedFrom = async (text: string) => listedIn(await openText(text));

export const byAddress = <Value>(changes: readonly Listed[], value: (change: Listed) => Value) =>
	Object.fromEntries(changes.map(change => [change.address, value(change)]));

/** A log of one run from its records, such as `[TRACE] …`, and the lines that follow them. */
export function logOf(command: string, lines: readonly string[], version = '1.9.8'): string {
	return [`[INFO]  Terraform version: ${version}`, `[INFO]  CLI args: []string{"terraform", "${command}"}`, ...lines]
		.map(line => (/^\[[A-Z]+\]/.test(line) ? `2024-03-04T09:00:00.000Z ${line}\n` : `${line}\n`))
		.join('');
}

/** The records of a plan whose blocks refer to each other, and whose instances get these actions. */
export function planLines(references: Record<string, string[]>, actions: Record<string, string>): string[] {
	return [
		'[DEBUG] Building and walking plan graph for NormalMode',
		...Object.entries(references).map(
			([from, to]) => `[DEBUG] ReferenceTransformer: ${JSON.stringify(from)} references: [${to.join(' ')}]`,
		),
		'[DEBUG] Starting graph walk: walkPlan',
		...Object.entries(actions).flatMap(([address, action]) =>
			visitLines(
				address,
				'NodePlannableResourceInstance',
				`[TRACE] writeChange: recorded ${action} change for ${address}`,
			),
		),
		'[TRACE] vertex "root": visit complete',
	];
}

export function visitLines(name: string, type: string, ...inside: string[]): string[] {
	const vertex = `[TRACE] vertex ${JSON.stringify(name)}`;
	return [`${vertex}: starting visit (*terraform.${type})`, ...inside, `${vertex}: visit complete`];
}
