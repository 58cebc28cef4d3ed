/** The bytes that the pass looks for. The bundler puts their values in place. */
export const nul = 0;
export const tab = 9;
export const newline = 10;
export const carriageReturn = 13;
export const escapeCode = 27;
export const space = 32;
export const quote = 34;
export const plus = 43;
export const comma = 44;
export const dash = 45;
export const dot = 46;
export const slash = 47;
export const colon = 58;
export const semicolon = 59;
export const upperA = 65;
export const upperD = 68;
export const upperE = 69;
export const upperI = 73;
export const upperL = 76;
export const upperN = 78;
export const upperO = 79;
export const upperR = 82;
export const upperT = 84;
export const upperW = 87;
export const upperZ = 90;
export const openBracket = 91;
export const backslash = 92;
export const closeBracket = 93;
export const lowerB = 98;
export const lowerD = 100;
export const lowerL = 108;
export const lowerM = 109;
export const lowerO = 111;
export const lowerP = 112;
export const lowerT = 116;
export const openBrace = 123;
export const bar = 124;
export const closeBrace = 125;

export const zero = 48;
const nine = 57;

export function isDigit(code = nul): boolean {
	return code >= zero && code <= nine;
}

export function isCapital(code = nul): boolean {
	return code >= upperA && code <= upperZ;
}
