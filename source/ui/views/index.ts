import type {State} from '../state.ts';
import type {View} from '../view.ts';
import {callsView} from './calls/view.ts';
import {changesView} from './changes/view.ts';
import {graphView} from './graph/view.ts';
import {logView} from './log/view.ts';
import {problemsView} from './problems/view.ts';
import {timeView} from './time/view.ts';

/** In the order of their digit keys. */
export const views: View[] = [graphView, problemsView, timeView, logView, callsView, changesView];

export function viewOf(state: State): View {
	return views.find(({name}) => name === state.view) ?? graphView;
}
