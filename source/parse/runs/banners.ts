import type {Bytes} from '../../log/bytes.ts';

export const banner = /^(Terraform|OpenTofu) version: v?(\d[\w.+-]{0,40})/;
/** What Terraform logs before its banner. */
export const preamble = /^(?:OpenTelemetry: |Invalid log level: )/;

/** False for nearly every message that is neither a banner nor a preamble. */
export function mayOpenRun(bytes: Bytes, at: number): boolean {
	const initial = bytes.charAt(at);
	return initial === 'T' || initial === 'O' || initial === 'I';
}
