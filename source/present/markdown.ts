function longerFence(text: string, least: number): string {
	return '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));
}

/** A code block that its text cannot end. */
export function fenced(text: string): string {
	const fence = longerFence(text, 3);
	return `${fence}text\n${text.trimEnd()}\n${fence}\n`;
}

export function code(text: string): string {
	const fence = longerFence(text, 1);
	const padding = fence.length > 1 ? ' ' : '';
	return fence + padding + text.replaceAll('\n', ' ') + padding + fence;
}
