import {lowerD, upperA, upperI, upperL, upperO, upperT} from '../../log/codes.ts';

export const banner = /^(Terraform|OpenTofu) version: v?(\d[\w.+-]{0,40})/;
/** What Terraform logs before its banner. Counted as the run before's, it would add the idle time between the two. */
export const preamble =
	/^(?:OpenTelemetry: |Invalid log level: |Adding temp file log sink|Log levels other than TRACE)/;

/** False for nearly every message that is neither a banner nor a preamble. */
export function mayOpenRun(codes: Buffer, at: number): boolean {
	const initial = codes[at];
	if (initial === upperA) return codes[at + 1] === lowerD;
	return initial === upperT || initial === upperO || initial === upperI || initial === upperL;
}
