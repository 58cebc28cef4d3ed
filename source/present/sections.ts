import {blank, type Row} from './row.ts';

/** The sections that have any rows, with a blank row between them. */
export function sections(...all: (readonly Row[])[]): Row[] {
	return all.filter(rows => rows.length > 0).flatMap((rows, index) => (index > 0 ? [blank, ...rows] : rows));
}
