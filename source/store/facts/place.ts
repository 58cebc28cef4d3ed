/** A line of a configuration file. */
export type Place = {file: string; line: number};
