import {emptyPane} from '../../pane.ts';
import {alone, type View} from '../../view.ts';

export const changesView: View = {
	name: 'Changes',
	panes: {changes: state => emptyPane(state, 'Changes', 'No changes are known.')},
	layout: room => alone(room, 'changes'),
	keys: [],
	hints: {},
	subject: () => undefined,
};
