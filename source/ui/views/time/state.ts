import type {Visit, Walk} from '../../../store/facts/walks.ts';
import {slice} from '../../state.ts';

/** `impact` opens on the critical path and the longest work, as they ran, and lists the rest by work. */
export const sorts = ['impact', 'work', 'queue', 'slack', 'start'] as const;
export const groupings = ['nothing', 'module', 'type'] as const;

export type TimeState = {
	walk: Walk | undefined;
	/** The selected visit, which stays selected as a live log adds rows. */
	visit: Visit | undefined;
	sort: (typeof sorts)[number];
	group: (typeof groupings)[number];
	open: ReadonlySet<string>;
	filter: string;
	showsAll: boolean;
	zoom: number;
	/** The time at the left edge. */
	from: number;
};

export const [timeOf, withTime] = slice<TimeState>({
	walk: undefined,
	visit: undefined,
	sort: 'impact',
	group: 'nothing',
	open: new Set(),
	filter: '',
	showsAll: false,
	zoom: 1,
	from: 0,
});
