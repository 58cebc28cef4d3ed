import {getSystemErrorMap} from 'node:util';

/** The input cannot be used. The message is one sentence, with the cause and the remedy. */
export class InputError extends Error {}

/** The system's own words for a failed call, such as "no space left on device". */
export function reasonOf(error: unknown): string {
	const {errno = 0, syscall, message} = error as NodeJS.ErrnoException;
	return (syscall && getSystemErrorMap().get(errno)?.[1]) || message;
}
