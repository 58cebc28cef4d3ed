import {type Entry, EntryKind} from './entry.ts';

/** Terraform itself never puts a blank line after this many records in a row. */
const fewestSpacedRecords = 3;

/** Finds a log that has a blank line after every line, as some ways of copying leave it. */
export class DoubleSpacing {
	isDouble = false;
	#spacedRecords = 0;
	#recordLine = 0;
	#paddingLine = 0;

	/** Takes each line, or at least each that is not a record directly under another. */
	isPadding({line, start, end, kind}: Entry): boolean {
		const isBlank = start === end && kind === EntryKind.text;
		if (this.isDouble) return this.#keepsStep(line, isBlank);
		if (kind === EntryKind.record) {
			if (line !== this.#paddingLine + 1) this.#spacedRecords = 0;
			this.#recordLine = line;
		} else if (isBlank && line === this.#recordLine + 1) {
			this.#paddingLine = line;
			this.isDouble = ++this.#spacedRecords >= fewestSpacedRecords;
		}
		return false;
	}

	#keepsStep(line: number, isBlank: boolean): boolean {
		if (line === this.#paddingLine + 1) return false;
		if (isBlank) this.#paddingLine = line;
		else this.#spacedRecords = 0;
		this.isDouble = isBlank;
		return isBlank;
	}
}
