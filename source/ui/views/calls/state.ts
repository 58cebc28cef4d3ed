import type {Grouping, Order} from '../../../query/calls/groups.ts';
import {slice} from '../../state.ts';

export type CallsState = {
	grouping: Grouping;
	order: Order;
	text: string;
	isTroubleOnly: boolean;
	showsHeaders: boolean;
};

export const [callsStateOf, withCallsState] = slice<CallsState>({
	grouping: 'operation',
	order: 'trouble',
	text: '',
	isTroubleOnly: false,
	showsHeaders: false,
});
