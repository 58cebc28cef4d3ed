import {programOf} from '../../../query/verdict/caveats.ts';
import type {UnsavedState} from '../../../query/verdict/findings/unsaved-state.ts';
import type {Run} from '../../../store/facts/run.ts';
import {labels, type Telling} from '../telling.ts';

export function tellUnsavedState({isRescued, explains = []}: UnsavedState, run: Run): Telling {
	const reasons = explains.filter(({meanings}) => !meanings.includes('state rescued'));
	const remedy = isRescued
		? [
				'The changes were made, and only errored.tfstate in the working directory records them.',
				`Keep that file, and do not apply again before: ${programOf(run)} state push errored.tfstate`,
			]
		: ['Changes may have been made that no state records. Check the state before you apply again.'];
	return {
		kind: 'error',
		label: labels.error,
		message: `the state could not be saved${isRescued ? '; it is in errored.tfstate' : ''}`,
		detail: [...remedy, ...reasons.map(({message, detail}) => detail || message)].join('\n'),
	};
}
