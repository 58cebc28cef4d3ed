import type {Context} from '../context.ts';
import {addDiagnostic} from '../errors/diagnostics.ts';
import {blockNamed} from './diagnostic-reader.ts';

/** A line of `-json` output. Anything in it may be missing, or of another type. */
export type UiEvent = {type?: unknown; [member: string]: unknown};

type EventDiagnostic = {
	severity?: unknown;
	summary?: unknown;
	detail?: unknown;
	address?: unknown;
	range?: {filename?: unknown; start?: {line?: unknown}};
	snippet?: {context?: unknown};
};

const blockHeader = /^(\w+) "([^"]*)"(?: "([^"]*)")?$/;

export const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);

/** Undefined for a damaged line, which says nothing. */
export function eventOf(json: string): UiEvent | undefined {
	try {
		return JSON.parse(json) as UiEvent;
	} catch {
		return undefined;
	}
}

export function readDiagnosticEvent(context: Context, event: UiEvent, line: number): void {
	const told: EventDiagnostic = event.diagnostic ?? {};
	const [summary = '', detail = '', address] = [told.summary, told.detail, told.address].map(textOf);
	const isError = told.severity === 'error';
	const file = textOf(told.range?.filename);
	const place = file === undefined ? undefined : {file, line: Number(told.range?.start?.line)};
	const [header, keyword = '', ...labels] = blockHeader.exec(textOf(told.snippet?.context) ?? '') ?? [];
	const block = blockNamed(keyword, ...labels);
	addDiagnostic(context, {line, origin: 'console', isError, summary, detail, address, place, block});
	context.run.console.lastLine = line;

	const {share} = context;
	if (!share) return;
	const diagnostic = {
		severity: isError ? 'error' : 'warning',
		summary: share.message(summary),
		detail: share.message(detail),
		address,
		range: place && {filename: place.file, start: {line: place.line}},
		snippet: header && {context: header},
	};
	share.event(line, `${isError ? 'Error' : 'Warning'}: ${diagnostic.summary}`, {diagnostic, type: 'diagnostic'});
}
