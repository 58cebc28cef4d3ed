import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import type {CommandExit} from '../../store/facts/console.ts';

const opening = Bytes.of('tftrace: command ended: ');

/** Reads the last line that `tftrace record` writes. Its fields are `key=value`, and later versions may add more. */
export function exitIn(entry: Entry): CommandExit | undefined {
	if (!entry.startsWith(opening)) return undefined;
	const fields = new Map(Array.from(entry.content.matchAll(/(\w+)=(\S+)/g), ([, key, value]) => [key, value]));
	const status = Number(fields.get('status'));
	if (!Number.isInteger(status)) return undefined;
	return {
		line: entry.line,
		status,
		signal: fields.get('signal'),
		isSuccess: status === 0 || (status === 2 && fields.get('detailed_exitcode') === 'true'),
		isIncomplete: fields.get('incomplete') === 'true',
	};
}
