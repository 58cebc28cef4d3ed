import {checkFindings} from './checks.ts';
import {crashFindings} from './crashes.ts';
import {cycleFindings} from './cycles.ts';
import {denialsFound} from './denials.ts';
import {earlyEndFindings} from './early-end.ts';
import {errorFindings} from './errors.ts';
import {jobFailureFindings} from './job-failure.ts';
import {lockWaitFindings} from './lock-wait.ts';
import {promptFindings} from './prompt.ts';
import {remoteFindings} from './remote.ts';
import {retriesFound} from './retries.ts';
import {stuckFindings} from './stuck.ts';
import {unsavedStateFindings} from './unsaved-state.ts';
import {warningFindings} from './warnings.ts';

/** In the order in which they look, and in which findings of one weight are told. */
export const finders = {
	/** What says how a run stands. Causes come first. */
	gist: [
		unsavedStateFindings,
		crashFindings,
		cycleFindings,
		errorFindings,
		earlyEndFindings,
		promptFindings,
		lockWaitFindings,
		stuckFindings,
		remoteFindings,
	],
	/** These look only at a run that is told in full. */
	remarks: [jobFailureFindings, denialsFound, retriesFound, checkFindings, warningFindings],
} as const;
