import type {Finding} from '../../../query/verdict/finding.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Node} from '../../../store/node.ts';
import type {Telling} from '../telling.ts';
import {briefTellers} from './brief.ts';
import {tellPanic} from './crashes.ts';
import {tellCycle, tellRefusedGraph} from './cycles.ts';
import {tellDenials} from './denials.ts';
import {tellEarlyEnd} from './early-end.ts';
import {tellError} from './errors.ts';
import {tellLockWait} from './lock-wait.ts';
import {tellPrompt} from './prompt.ts';
import {tellRetries} from './retries.ts';
import {tellStuck} from './stuck.ts';
import {tellUnsavedState} from './unsaved-state.ts';

type ByKind = {[Each in Finding as Each['kind']]: Each};
type Tellers = {[Kind in keyof ByKind]: (finding: ByKind[Kind], run: Run, given?: Node) => Telling};

const tellers: Tellers = {
	'unsaved state': tellUnsavedState,
	panic: tellPanic,
	cycle: tellCycle,
	'refused graph': tellRefusedGraph,
	error: tellError,
	'early end': tellEarlyEnd,
	prompt: tellPrompt,
	'lock wait': tellLockWait,
	stuck: tellStuck,
	denied: tellDenials,
	retry: tellRetries,
	...briefTellers,
};

/** With `given`, the words are that node's own. */
export function tell<Kind extends keyof ByKind>(finding: ByKind[Kind] & {kind: Kind}, run: Run, given?: Node): Telling {
	return tellers[finding.kind](finding, run, given);
}
