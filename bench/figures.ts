export function percentile(values: number[], share: number): number {
	return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export const median = (values: number[]) => percentile(values, 0.5);
export const p95 = (values: number[]) => percentile(values, 0.95);

export function duration(milliseconds: number): string {
	if (!Number.isFinite(milliseconds)) return 'none';
	return milliseconds < 1000
		? `${milliseconds.toFixed(milliseconds < 30 ? 1 : 0)} ms`
		: `${(milliseconds / 1000).toFixed(2)} s`;
}

export const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
export const kilobytes = (bytes: number) => `${(bytes / 1e3).toFixed(2)} KB`;
export const times = (ratio: number) => `${ratio.toFixed(1)}x`;
export const whole = (count: number) => count.toLocaleString('en-US');
