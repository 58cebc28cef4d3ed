import {type Entry, EntryKind} from '../entry.ts';

/** Terraform itself never puts a blank line after this many records in a row. */
const fewestSpacedRecords = 3;

/** Finds a log that has a blank line after every line, as some ways of copying leave it. */
export class DoubleSpacing {
	isDouble = false;
	#spacedRecords = 0;
	#recordLine = 0;
	/** Whether that record heads a dump, which old versions follow with a blank line. */
	#isHeading = false;
	#paddingLine = 0;
	/** The first and the last padding line of each stretch. */
	readonly #stretches: {first: number; last: number}[] = [];

	/** For a line that has been taken. */
	wasPadding(line: number): boolean {
		const stretch = this.#stretches.findLast(({first}) => first <= line);
		return stretch !== undefined && line <= stretch.last && (line - stretch.first) % 2 === 0;
	}

	/** Takes the next line. */
	isPadding({line, bytes, start, end, kind}: Entry): boolean {
		const isBlank = start === end && kind === EntryKind.text;
		if (this.isDouble) return this.#keepsStep(line, isBlank);
		if (kind === EntryKind.record) {
			if (line !== this.#paddingLine + 1) this.#spacedRecords = 0;
			this.#recordLine = line;
			this.#isHeading = bytes.charAt(end - 1) === ':';
		} else if (isBlank && line === this.#recordLine + 1) {
			this.#paddingLine = line;
			if (!this.#isHeading) this.#spacedRecords++;
			this.isDouble = this.#spacedRecords >= fewestSpacedRecords;
			if (this.isDouble) this.#stretches.push({first: line, last: line});
		}
		return false;
	}

	#keepsStep(line: number, isBlank: boolean): boolean {
		if (line === this.#paddingLine + 1) return false;
		const stretch = this.#stretches.at(-1);
		if (isBlank && stretch) this.#paddingLine = stretch.last = line;
		else this.#spacedRecords = 0;
		this.isDouble = isBlank;
		return isBlank;
	}
}
