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
