/** What stands in a copy for other people where text was left out. */
export const withheld = '[withheld]';
