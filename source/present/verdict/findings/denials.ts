import type {DeniedAction} from '../../../query/calls/denials.ts';
import type {Denials} from '../../../query/verdict/findings/denials.ts';
import {groupBy} from '../../../store/groups.ts';
import {bold, capped, dim, indented, lineNote, linked, type Row, row, warn} from '../../row.ts';
import type {Telling} from '../telling.ts';

const mostNamed = 3;
/** The list is what the reader came for, so it is cut later than others. */
const fewestActions = 20;

function shortList(items: string[], most: number): string {
	const rest = items.length - most;
	return items.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function actionRow({action, resources, line}: DeniedAction, most: number): Row {
	const named = shortList(resources, most);
	return linked({line}, bold(action), named && ` on ${named}`, lineNote(line));
}

export function tellDenials({actions}: Denials): Telling {
	return {
		kind: 'denied',
		label: warn('▲ Denied'),
		message: shortList([...new Set(actions.map(({action}) => action))], mostNamed),
		subject: [],
		rows: ({most}) =>
			[...groupBy(actions, ({principal}) => principal)].flatMap(([principal, own]) => [
				row(principal ?? 'The caller', dim(' may not:')),
				...indented(capped(own, Math.max(most, fewestActions), each => actionRow(each, Math.max(most, mostNamed)))),
			]),
		json: () => ({denied: actions}),
	};
}
