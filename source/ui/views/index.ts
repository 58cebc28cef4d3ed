import type {Run} from '../../store/facts/run.ts';
import {emptyPane} from '../pane.ts';
import type {State, World} from '../state.ts';
import {whileReading} from '../story.ts';
import {alone, currentRun, type View} from '../view.ts';
import {callsView} from './calls/view.ts';
import {changesView} from './changes/view.ts';
import {graphView} from './graph/view.ts';
import {logView} from './log/view.ts';
import {problemsView} from './problems/view.ts';
import {timeView} from './time/view.ts';

/** In the order of their digit keys. */
export const views: View[] = [graphView, problemsView, timeView, logView, callsView, changesView];

/** What stands in for a view until the log has been read. */
const waitingView = (name: string): View => ({
	name,
	panes: {waiting: state => emptyPane(state, name, whileReading)},
	layout: room => alone(room, 'waiting'),
	keys: [],
	hints: {},
	subject: () => undefined,
});

export function viewOf(state: State, {loading}: Pick<World, 'loading'>): View {
	const view = views.find(({name}) => name === state.view) ?? graphView;
	return loading === undefined || view.showsWhileLoading ? view : waitingView(view.name);
}

export function runInView(state: State, world: World): Run | undefined {
	return viewOf(state, world).run?.(state, world) ?? currentRun(state, world);
}
