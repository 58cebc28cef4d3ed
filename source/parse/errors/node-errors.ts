import type {NodeError} from '../../store/facts/errors.ts';
import type {Context} from '../context.ts';
import {keptWhole} from './diagnostics.ts';
import {meaningsOf} from './meanings.ts';

type Told = Pick<NodeError, 'line' | 'message' | 'node' | 'weight' | 'sign'>;

/** The one way into `run.errors`. */
export function addNodeError({run}: Context, told: Told): NodeError {
	const message = keptWhole(told.message);
	const {line, node, weight, sign} = told;
	const meanings = meaningsOf(message);
	const error = {line, node, weight, sign, message, meanings, isInferred: false, walk: run.walks.at(-1)};
	run.errors.push(error);
	return error;
}
