/** The bundled program, as a script evaluates it. */
export type Program = (require: (name: string) => unknown, meta: ImportMeta) => Promise<void>;

/** V8 itself checks only the length of the text and its own version. */
export const cacheName = (hash: string) => `tftrace-${hash}-${process.version}-${process.arch}.cache`;
