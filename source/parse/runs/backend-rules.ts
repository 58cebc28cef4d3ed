import type {Entry} from '../../log/entry.ts';
import type {Context} from '../context.ts';
import type {Rules} from '../rules.ts';

/** The `http` backend logs its lock and unlock only as requests. */
export function noteBackendRequest(context: Context, method: string, entry: Entry): void {
	const {lifecycle} = context.run;
	if (method === 'LOCK') lifecycle.lockTries.push(context.momentOf(entry));
	if (method === 'UNLOCK') lifecycle.shutdownLine = entry.line;
}

/** Rules for what a backend logs under its own name of locking and saving the state. */
export function backendRules(context: Context): Rules {
	const {lifecycle} = context.run;
	const rule = (message: string, note: (entry: Entry) => void): Rules => ({
		[message]: entry => {
			context.share?.record(entry.line, message, []);
			note(entry);
		},
	});
	const tryLock = (entry: Entry) => lifecycle.lockTries.push(context.momentOf(entry));
	const unlock = (entry: Entry) => {
		lifecycle.shutdownLine = entry.line;
	};
	return {
		...rule('Attempting to lock remote state', tryLock),
		...rule('Locking remote state', tryLock),
		...rule('Locked remote state', entry => {
			lifecycle.lockWon ??= context.momentOf(entry);
		}),
		...rule('Uploading remote state', entry => {
			lifecycle.stateSaveLine = entry.line;
		}),
		...rule('Unlocking remote state', unlock),
		...rule('Unlocked remote state', unlock),
	};
}
