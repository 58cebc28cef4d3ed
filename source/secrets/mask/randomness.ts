const SHORTEST_RUN = 10;
/** Hexadecimal ids and names in one letter case are shorter than this, as a rule. */
const SHORTEST_RUN_IN_ONE_CASE = 32;
const ADDRESS_OR_ID = /^(?:arn:|[a-z]+:\/\/|\/\w+\/|[a-z]+-[\da-f]{8,17}$)/;

/** Whether a value has a secret's shape: a long run of letters and digits that is no word, number or cloud id. */
export function looksRandom(value: string): boolean {
	return !ADDRESS_OR_ID.test(value) && value.split(/[\s._:,/-]/).some(isRandomRun);
}

function isRandomRun(run: string): boolean {
	if (run.length < SHORTEST_RUN || !/\d[A-Za-z]/.test(run)) return false;
	return (/[A-Z]/.test(run) && /[a-z]/.test(run)) || run.length >= SHORTEST_RUN_IN_ONE_CASE;
}
