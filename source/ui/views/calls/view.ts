import {callsAnswer} from '../../../present/calls/calls.ts';
import {clamp, stacked, type View} from '../../view.ts';
import {callsPane, groupsPane} from './panes.ts';

export const callsView: View = {
	name: 'Calls',
	panes: {groups: groupsPane, calls: callsPane},
	layout: room => stacked(room, 'groups', 'calls', clamp(room.rows * 0.55, 4, room.rows - 3)),
	keys: [],
	hints: {o: 'log line', enter: 'open', tab: 'pane'},
	subject: (_, {trace, guard}) => ({label: 'calls', answer: () => callsAnswer(trace, trace.store.runs, false, guard)}),
};
