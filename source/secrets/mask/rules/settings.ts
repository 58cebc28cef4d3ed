import {secretPlaces} from '../../../providers/secret-places.ts';
import {NOT_YET, type OpenValue, OVER, startsRecord} from '../continuations.ts';
import {endsWithSecretLabel, SECRET_VALUE_HINTS, SECRET_VALUE_SETTING} from './field-names.ts';

/** How many lines a setting reaches. */
export const LONGEST_SETTING_LINES = 60;

const PLACE_SETTINGS = secretPlaces.flatMap(({within}) => within ?? []);

/** A setting is text that makes secrets of ordinary names near it, as `kind: Secret` does of `data`. */
export const SETTINGS = [SECRET_VALUE_SETTING, ...PLACE_SETTINGS];

export const SETTING_HINTS = [
	...SECRET_VALUE_HINTS,
	...secretPlaces.flatMap(({within, hints}) => (within ? hints : [])),
];

/** The settings that a line opens for the lines below it. `own` are those that stand on it. */
export function settingsBelow(text: string, own: readonly RegExp[]): OpenValue[] {
	const opened = own.filter(setting => setting !== SECRET_VALUE_SETTING && !isClosed(text)).map(untilOutdented);
	if (own.includes(SECRET_VALUE_SETTING) && !/\b(?:parameter)?value"?\s*[:=>]/i.test(text))
		opened.push(valueBelow(true));
	else if (endsWithSecretLabel(text)) opened.push(valueBelow(false));
	return opened;
}

/** Whether the object that a line speaks of ends on that line. */
const isClosed = (text: string) => /[}\]]/.test(text) && !text.endsWith('{');

function untilOutdented(setting: RegExp): OpenValue {
	return {
		kind: undefined,
		setting,
		read(message, opening) {
			const {text, indent} = message;
			const isOutside = opening.text.endsWith('{')
				? indent === opening.indent && /^\}/.test(text)
				: indent < opening.indent;
			return isOutside || /^(?:---)?$/.test(text) || message.logger === '' || startsRecord(message, opening)
				? OVER
				: NOT_YET;
		},
	};
}

/** The `value` field of a pretty-printed object: on the next line, or anywhere before the object ends. */
function valueBelow(untilObjectEnds: boolean): OpenValue {
	return {
		kind: undefined,
		setting: SECRET_VALUE_SETTING,
		read: ({text}) => (untilObjectEnds && /^["<]?\w+(?:"?:|>| +=)/.test(text) ? NOT_YET : OVER),
	};
}
