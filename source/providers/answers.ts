import {defaults} from './defaults.ts';
import {providerNamed, providers} from './index.ts';
import type {Provider} from './provider.ts';

/** A failure in the API's own words. */
export type ApiError = {code: string | undefined; message: string | undefined; requestId: string | undefined};

export type Denial = {principal: string | undefined; action: string; resource: string | undefined};

type PatternList = {
	[Key in keyof Provider]-?: Provider[Key] extends RegExp[] | undefined ? Key : never;
}[keyof Provider];

/** What matters in a body stands near its start, and a body can be megabytes. */
const searchedLength = 64_000;
const entities: Record<string, string> = {quot: '"', apos: "'", lt: '<', gt: '>', amp: '&', '#39': "'", '#34': '"'};

function firstMatch(name: string, list: PatternList, text: string): RegExpExecArray | undefined {
	const common: Provider = defaults;
	for (const pattern of [...(providerNamed(name)[list] ?? []), ...(common[list] ?? [])]) {
		const match = pattern.exec(text);
		if (match) return match;
	}
	return undefined;
}

function decoded(name: string, body: string): string {
	const start = body.slice(0, searchedLength);
	return providerNamed(name).decode?.(start) ?? start;
}

function unescaped(match: RegExpExecArray | undefined): string | undefined {
	const text = match?.[1];
	if (!match || text === undefined) return undefined;
	if (match[0].startsWith('<')) return text.replace(/&(#?\w+);/g, (all, entity: string) => entities[entity] ?? all);
	try {
		return match[0].startsWith('"') ? (JSON.parse(`"${text}"`) as string) : text;
	} catch {
		return text;
	}
}

/** `name` is the plugin's, here and below. `headers` are `name: value` lines. */
export function apiErrorIn(name: string, headers: string, body: string): ApiError {
	const text = `${headers}\n${decoded(name, body)}`;
	return {
		code: firstMatch(name, 'errorCodes', text)?.[1],
		message: unescaped(firstMatch(name, 'errorMessages', text))?.trim(),
		requestId: firstMatch(name, 'requestIds', text)?.[1],
	};
}

export const meansThrottling = (name: string, code: string) => firstMatch(name, 'throttling', code) !== undefined;
export const meansAbsence = (name: string, code: string) => firstMatch(name, 'absence', code) !== undefined;

export function onlyReads(name: string, method: string, operation = ''): boolean {
	return method === 'GET' || method === 'HEAD' || firstMatch(name, 'reads', operation) !== undefined;
}

/** Such as "state pending". */
export function stateIn(name: string, body: string): string | undefined {
	return firstMatch(name, 'states', decoded(name, body))?.slice(1).join(' ').trim();
}

/** Each API words a refusal in its own way, so the message is enough. */
export function denialIn(message: string): Denial | undefined {
	for (const pattern of providers.flatMap(({denials = []}) => denials)) {
		const {principal, action, resource} = pattern.exec(message)?.groups ?? {};
		if (action) return {principal, action, resource};
	}
	return undefined;
}
