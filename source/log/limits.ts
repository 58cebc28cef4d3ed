import {InputError} from './input-error.ts';

const mebibyte = 2 ** 20;

/** Each is far above any real log, and below the point where Node would fail with no explanation. */
export const limits = {
	lineBytes: 64 * mebibyte,
	unpackedBytes: 32 * 1024 * mebibyte,
	nodeNames: 2_000_000,
	nameBytes: 1024 * mebibyte,
	terragruntUnits: 10_000,
	/** Characters. A longer name loses its middle. */
	nameLength: 4096,
};

export function lineTooLong(which: string): InputError {
	const size = `${limits.lineBytes / mebibyte} MiB`;
	return new InputError(`${which} is longer than ${size}, so this is not a text log; check that it is the right file.`);
}
