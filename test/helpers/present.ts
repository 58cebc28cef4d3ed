/** The value, or a failed test where it is missing. */
export function present<Value>(value: Value | undefined | null): Value {
	if (value === undefined || value === null) throw new Error('A value that the test needs is missing.');
	return value;
}
