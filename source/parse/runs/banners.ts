import type {Bytes} from '../../log/bytes.ts';

export const banner = /^(Terraform|OpenTofu) version: v?(\d[\w.+-]{0,40})/;
/** What Terraform logs before its banner. Counted as the run before's, it would add the idle time between the two. */
export const preamble =
	/^(?:OpenTelemetry: |Invalid log level: |Adding temp file log sink|Log levels other than TRACE)/;

/** False for nearly every message that is neither a banner nor a preamble. */
export function mayOpenRun(bytes: Bytes, at: number): boolean {
	const initial = bytes.charAt(at);
	if (initial === 'A') return bytes.charAt(at + 1) === 'd';
	return initial === 'T' || initial === 'O' || initial === 'I' || initial === 'L';
}
