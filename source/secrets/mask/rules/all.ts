import type {OpenValue} from '../continuations.ts';
import {limited, type Match} from '../span.ts';
import {findAssignments} from './arguments.ts';
import {findByteLists} from './binary.ts';
import {findFields} from './fields.ts';
import {findElementOfPlace} from './places.ts';
import {findPrivateKeys} from './private-keys.ts';
import {findInSentences} from './sentences.ts';
import {findBearerTokens, findTokens} from './tokens.ts';

/** Runs the rules on one text. Those that find a value which goes on past its end add to `opened`. */
export function findAll(text: string, settings: readonly RegExp[] = [], opened: OpenValue[] = []): Match[] {
	const within = new Set(settings);
	const searches = [
		findTokens(text),
		findPrivateKeys(text, opened),
		findAssignments(text),
		findFields(text, within, opened),
		findElementOfPlace(text, within),
		findBearerTokens(text),
		findInSentences(text),
		findByteLists(text),
	];
	const found: Match[] = [];
	for (const search of searches) for (const match of limited(search, text)) found.push(match);
	return found;
}
