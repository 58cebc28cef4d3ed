/** The command line that records a run, for every hint that asks for a better log. */
export function recordCommand(command = 'terraform apply'): string {
	return `tftrace record -- ${command}`;
}
