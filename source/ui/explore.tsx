import type {LogFile} from '../log/log-file.ts';
import type {Reading} from '../open.ts';
export async function explore(_f: LogFile, _r: boolean): Promise<Reading | undefined> {
	return undefined;
}
